#include "weights.h"

// A row of shapes runs in the order of Shape, from SHAPE_DEAD up.

const int TURN_WORTH = -190;

const PatternWeights PATTERN_WORTH[ROLE_COUNT] = {
    [ROLE_MOVER].best_two[SHAPE_ONE] = {-17, 5},
    [ROLE_MOVER].best_two[SHAPE_OPEN_ONE] = {-27, -28, -33},
    [ROLE_MOVER].best_two[SHAPE_TWO] = {-13, -7, -25, -34},
    [ROLE_MOVER].best_two[SHAPE_OPEN_TWO] = {-7, -30, -17, -17, 12},
    [ROLE_MOVER].best_two[SHAPE_WIDE_TWO] = {15, -27, -7, 2, 39, 56},
    [ROLE_MOVER].best_two[SHAPE_THREE] = {14, -37, 14, 19, 58, 99, 94},
    [ROLE_MOVER].best_two[SHAPE_OPEN_THREE] = {70, 59, 157, 117, 111, 147, 116, 180},
    [ROLE_MOVER].best_two[SHAPE_WIDE_THREE] = {17, 60, 119, 127, 62, 190, 145, 91, 117},
    [ROLE_MOVER].best_two[SHAPE_FOUR] = {66, 110, 209, 235, 341, 423, 413, 358, 331, 305},
    [ROLE_MOVER].best_two[SHAPE_OPEN_FOUR] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
    [ROLE_MOVER].others = {0, 1, 3, 16, 43, 79, 139, -111, -70},

    [ROLE_WAITER].best_two[SHAPE_ONE] = {-22, 1},
    [ROLE_WAITER].best_two[SHAPE_OPEN_ONE] = {-26, -30, -33},
    [ROLE_WAITER].best_two[SHAPE_TWO] = {-27, -10, -28, -33},
    [ROLE_WAITER].best_two[SHAPE_OPEN_TWO] = {-1, -18, -20, -18, 0},
    [ROLE_WAITER].best_two[SHAPE_WIDE_TWO] = {11, -27, -14, -5, 31, 52},
    [ROLE_WAITER].best_two[SHAPE_THREE] = {3, -47, 3, 17, 48, 83, 68},
    [ROLE_WAITER].best_two[SHAPE_OPEN_THREE] = {83, 88, 118, 109, 108, 123, 152, 170},
    [ROLE_WAITER].best_two[SHAPE_WIDE_THREE] = {18, 19, 80, 113, 88, 179, 159, 125, 95},
    [ROLE_WAITER].best_two[SHAPE_FOUR] = {45, 98, 176, 209, 347, 415, 418, 480, 345, 355},
    [ROLE_WAITER].best_two[SHAPE_OPEN_FOUR] = {318, 338, 378, 400, 460, 447, 418, 357, 293, 261,
                                               241},
    [ROLE_WAITER].others = {0, 1, 1, 17, 41, 80, 131, -105, -84},
};

const int16_t THREAT_WORTH[ROLE_COUNT][THREAT_COUNT][THREATS_COUNTED + 1] = {
    [ROLE_MOVER][THREAT_DOUBLE_TWO] = {0, 167, 263, 404},
    [ROLE_MOVER][THREAT_THREE] = {0, -11, -34, -30},
    [ROLE_MOVER][THREAT_THREE_PLUS] = {0, 202, 374, 524},
    [ROLE_MOVER][THREAT_DOUBLE_THREE] = {0, 308, 104, -22},
    [ROLE_MOVER][THREAT_FOUR] = {0, 27, 34, 49},
    [ROLE_MOVER][THREAT_FOUR_PLUS] = {0, 14, 22, 31},
    [ROLE_MOVER][THREAT_FOUR_THREE] = {0, 333, 0, 0},

    [ROLE_WAITER][THREAT_DOUBLE_TWO] = {0, 139, 188, 332},
    [ROLE_WAITER][THREAT_THREE] = {0, 0, -26, -32},
    [ROLE_WAITER][THREAT_THREE_PLUS] = {0, 99, 204, 277},
    [ROLE_WAITER][THREAT_DOUBLE_THREE] = {0, 115, 163, 13},
    [ROLE_WAITER][THREAT_FOUR] = {0, -78, -42, 24},
    [ROLE_WAITER][THREAT_FOUR_PLUS] = {0, -78, -160, -114},
    [ROLE_WAITER][THREAT_FOUR_THREE] = {0, 480, 579, -65},
    [ROLE_WAITER][THREAT_OPEN_FOUR] = {0, 335, 376, 963},
};

const PatternWeights PATTERN_URGENCY[ROLE_COUNT] = {
    [ROLE_MOVER].best_two[SHAPE_ONE] = {-103, -127},
    [ROLE_MOVER].best_two[SHAPE_OPEN_ONE] = {-88, -115, -90},
    [ROLE_MOVER].best_two[SHAPE_TWO] = {-86, -69, -91, -73},
    [ROLE_MOVER].best_two[SHAPE_OPEN_TWO] = {-41, -49, -45, -25, 53},
    [ROLE_MOVER].best_two[SHAPE_WIDE_TWO] = {-16, 11, 70, 46, 147, 226},
    [ROLE_MOVER].best_two[SHAPE_THREE] = {7, 30, 41, 48, 143, 222, 224},
    [ROLE_MOVER].best_two[SHAPE_OPEN_THREE] = {165, 116, 165, 185, 330, 408, 364, 563},
    [ROLE_MOVER].best_two[SHAPE_WIDE_THREE] = {296, 267, 362, 321, 462, 503, 477, 640, 664},
    [ROLE_MOVER].best_two[SHAPE_FOUR] = {196, 174, 205, 201, 292, 358, 354, 391, 419, 417},
    [ROLE_MOVER].best_two[SHAPE_OPEN_FOUR] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
    [ROLE_MOVER].others = {0, 24, 63, 58, 153, 208, 142, 80, -71},

    [ROLE_WAITER].best_two[SHAPE_ONE] = {-114, -116},
    [ROLE_WAITER].best_two[SHAPE_OPEN_ONE] = {-93, -110, -93},
    [ROLE_WAITER].best_two[SHAPE_TWO] = {-94, -90, -98, -105},
    [ROLE_WAITER].best_two[SHAPE_OPEN_TWO] = {-60, -63, -70, -90, -39},
    [ROLE_WAITER].best_two[SHAPE_WIDE_TWO] = {-24, -9, -18, -35, 2, 47},
    [ROLE_WAITER].best_two[SHAPE_THREE] = {-15, -3, -12, -27, 21, 72, 78},
    [ROLE_WAITER].best_two[SHAPE_OPEN_THREE] = {82, 89, 128, 106, 181, 236, 259, 406},
    [ROLE_WAITER].best_two[SHAPE_WIDE_THREE] = {157, 156, 244, 213, 299, 335, 342, 454, 460},
    [ROLE_WAITER].best_two[SHAPE_FOUR] = {129, 144, 203, 198, 289, 347, 337, 442, 492, 468},
    [ROLE_WAITER].best_two[SHAPE_OPEN_FOUR] = {336, 315, 382, 394, 492, 513, 474, 540, 551, 542,
                                               540},
    [ROLE_WAITER].others = {0, 18, 16, 26, 84, 130, 116, -50, -124},
};

const int16_t FOLLOW_UP_URGENCY[RECENT_MOVES][SHAPE_COUNT] = {
    {38, 3, 36, -4, -1, 13, 35, 38, 75, 80, 167},
    {-20, -35, -35, -21, 3, 37, 16, 28, 31, 62, 0},
};
