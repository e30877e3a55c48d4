#include "segment.h"

// `marks` are as arm_marks gives them. The arm starts at the place `nearest`, and goes by `step`.
static Segments arms_of(unsigned marks, int nearest, int step)
{
    Segments arms = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        unsigned own = marks >> (side * ARM_REACH);
        unsigned blocked = marks >> (!side * ARM_REACH);
        unsigned arm = 1;
        for (int place = nearest; arm < ARM_LIMIT / 2 && !(blocked >> place & 1); place += step)
            arm = arm << 1 | (own >> place & 1);
        arms |= arm << (side * 16);
    }
    return arms;
}

void segment_table_fill(SegmentTable *table)
{
    for (unsigned marks = 0; marks < sizeof table->below / sizeof *table->below; marks++) {
        table->below[marks] = arms_of(marks, ARM_REACH - 1, -1) * ARM_LIMIT;
        table->above[marks] = arms_of(marks, 0, 1);
    }
}

static int arm_length(int arm)
{
    return 31 - __builtin_clz((unsigned)arm);
}

int segment_class(int segment)
{
    int below = segment / ARM_LIMIT;
    int above = segment % ARM_LIMIT;
    int high = below > above ? below : above;
    int low = below > above ? above : below;
    if (low == 0 || arm_length(low) + arm_length(high) < ARM_REACH ||
        (low == 1 << arm_length(low) && high == 1 << arm_length(high)))
        return NO_SEGMENT_CLASS;
    return high * (high - 1) / 2 + low - 1;
}
