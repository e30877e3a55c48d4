#include "weights_file.h"

#include <errno.h>
#include <stdio.h>

static const char *const TITLES[ROW_COUNT] = {
    [ROWS_BEST_TWO] = "ROWS_BEST_TWO",
    [ROWS_THIRD] = "ROWS_THIRD",
    [ROWS_FOURTH] = "ROWS_FOURTH",
    [ROWS_SEGMENTS] = "ROWS_SEGMENTS",
    [ROWS_SHAPES] = "ROWS_SHAPES",
    [ROW_LINE_BIAS] = "ROW_LINE_BIAS",
    [ROWS_HIDDEN] = "ROWS_HIDDEN",
    [ROWS_HIDDEN_BIAS] = "ROWS_HIDDEN_BIAS",
    [ROWS_THREATS] = "ROWS_THREATS",
    [ROWS_VALUE] = "ROWS_VALUE",
    [ROWS_LINEAR_VALUE] = "ROWS_LINEAR_VALUE",
    [ROWS_POLICY_BIAS] = "ROWS_POLICY_BIAS",
    [ROWS_POLICY] = "ROWS_POLICY",
    [ROWS_FOLLOW_UP] = "ROWS_FOLLOW_UP",
};

static void print(FILE *file, const Row weights[ROW_COUNT])
{
    fputs("// Written by `./run tune`. Do not edit.\n"
          "#include \"weights.h\"\n\n"
          "const Row WEIGHTS[ROW_COUNT] = {\n",
          file);
    for (int row = 0; row < ROW_COUNT; row++) {
        if (TITLES[row] != NULL)
            fprintf(file, "    // %s\n", TITLES[row]);
        for (int lane = 0; lane < LANES; lane++)
            fprintf(file, "%s%d", lane == 0 ? "    {{" : ", ", weights[row].lanes[lane]);
        fputs("}},\n", file);
    }
    fputs("};\n", file);
}

bool weights_file_write(const char *path, const Row weights[ROW_COUNT])
{
    char draft[FILENAME_MAX];
    if (snprintf(draft, sizeof draft, "%s.new", path) >= (int)sizeof draft) {
        errno = ENAMETOOLONG;
        return false;
    }
    FILE *file = fopen(draft, "w");
    if (file == NULL)
        return false;
    print(file, weights);
    bool printed = !ferror(file);
    if (fclose(file) == 0 && printed && rename(draft, path) == 0)
        return true;
    int cause = errno;
    remove(draft);
    errno = cause;
    return false;
}
