#include "weights.h"

// A row of shapes runs in the order of Shape, from SHAPE_DEAD up.

const int TURN_WORTH = 193;

const PatternWeights PATTERN_WORTH[ROLE_COUNT] = {
    [ROLE_MOVER].best_two[SHAPE_ONE] = {-8, 6},
    [ROLE_MOVER].best_two[SHAPE_OPEN_ONE] = {-15, -20, -32},
    [ROLE_MOVER].best_two[SHAPE_TWO] = {5, -15, -27, -27},
    [ROLE_MOVER].best_two[SHAPE_OPEN_TWO] = {-3, -20, -14, -15, 28},
    [ROLE_MOVER].best_two[SHAPE_WIDE_TWO] = {8, -23, -7, 8, 49, 70},
    [ROLE_MOVER].best_two[SHAPE_THREE] = {24, -31, 19, 27, 52, 114, 112},
    [ROLE_MOVER].best_two[SHAPE_OPEN_THREE] = {63, 39, 151, 121, 111, 163, 138, 287},
    [ROLE_MOVER].best_two[SHAPE_WIDE_THREE] = {19, 4, 157, 141, 112, 265, 184, 68, 91},
    [ROLE_MOVER].best_two[SHAPE_FOUR] = {39, 116, 218, 228, 329, 413, 357, 303, 265, 245},
    [ROLE_MOVER].best_two[SHAPE_OPEN_FOUR] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
    [ROLE_MOVER].others = {0, 3, 5, 29, 50, 104, 142, -222, -9},

    [ROLE_WAITER].best_two[SHAPE_ONE] = {-13, 1},
    [ROLE_WAITER].best_two[SHAPE_OPEN_ONE] = {-14, -20, -32},
    [ROLE_WAITER].best_two[SHAPE_TWO] = {5, -13, -27, -25},
    [ROLE_WAITER].best_two[SHAPE_OPEN_TWO] = {3, -17, -18, -15, 14},
    [ROLE_WAITER].best_two[SHAPE_WIDE_TWO] = {7, -20, -13, 2, 44, 67},
    [ROLE_WAITER].best_two[SHAPE_THREE] = {27, -26, 14, 29, 54, 100, 95},
    [ROLE_WAITER].best_two[SHAPE_OPEN_THREE] = {79, 51, 115, 108, 128, 154, 160, 232},
    [ROLE_WAITER].best_two[SHAPE_WIDE_THREE] = {42, -17, 109, 137, 128, 231, 205, 142, 60},
    [ROLE_WAITER].best_two[SHAPE_FOUR] = {41, 107, 195, 214, 345, 408, 370, 462, 372, 426},
    [ROLE_WAITER].best_two[SHAPE_OPEN_FOUR] = {170, 208, 317, 366, 378, 363, 340, 249, 138, 116,
                                               101},
    [ROLE_WAITER].others = {0, 2, 4, 30, 55, 98, 100, -102, 24},
};

const int16_t THREAT_WORTH[ROLE_COUNT][THREAT_COUNT][THREATS_COUNTED + 1] = {
    [ROLE_MOVER][THREAT_DOUBLE_TWO] = {0, 239, 328, 467},
    [ROLE_MOVER][THREAT_THREE] = {0, 12, -8, 2},
    [ROLE_MOVER][THREAT_THREE_PLUS] = {0, 184, 331, 458},
    [ROLE_MOVER][THREAT_DOUBLE_THREE] = {0, 249, 0, -162},
    [ROLE_MOVER][THREAT_FOUR] = {0, 58, 49, 70},
    [ROLE_MOVER][THREAT_FOUR_PLUS] = {0, 49, 75, 96},
    [ROLE_MOVER][THREAT_FOUR_THREE] = {0, 175, 0, 0},

    [ROLE_WAITER][THREAT_DOUBLE_TWO] = {0, 151, 221, 368},
    [ROLE_WAITER][THREAT_THREE] = {0, -14, -21, -28},
    [ROLE_WAITER][THREAT_THREE_PLUS] = {0, 96, 172, 234},
    [ROLE_WAITER][THREAT_DOUBLE_THREE] = {0, 86, 72, 72},
    [ROLE_WAITER][THREAT_FOUR] = {0, -12, -20, 36},
    [ROLE_WAITER][THREAT_FOUR_PLUS] = {0, -72, -99, -103},
    [ROLE_WAITER][THREAT_FOUR_THREE] = {0, 295, 394, 70},
    [ROLE_WAITER][THREAT_OPEN_FOUR] = {0, 327, 464, 701},
};

const PatternWeights PATTERN_URGENCY[ROLE_COUNT] = {
    [ROLE_MOVER].best_two[SHAPE_ONE] = {-60, -77},
    [ROLE_MOVER].best_two[SHAPE_OPEN_ONE] = {-47, -60, -32},
    [ROLE_MOVER].best_two[SHAPE_TWO] = {-24, -13, -28, -14},
    [ROLE_MOVER].best_two[SHAPE_OPEN_TWO] = {25, 14, 7, 38, 91},
    [ROLE_MOVER].best_two[SHAPE_WIDE_TWO] = {39, 68, 110, 96, 188, 255},
    [ROLE_MOVER].best_two[SHAPE_THREE] = {44, 73, 74, 87, 183, 242, 221},
    [ROLE_MOVER].best_two[SHAPE_OPEN_THREE] = {158, 160, 199, 213, 336, 418, 374, 590},
    [ROLE_MOVER].best_two[SHAPE_WIDE_THREE] = {282, 275, 382, 328, 463, 521, 488, 647, 658},
    [ROLE_MOVER].best_two[SHAPE_FOUR] = {243, 208, 235, 225, 310, 385, 363, 409, 445, 444},
    [ROLE_MOVER].best_two[SHAPE_OPEN_FOUR] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
    [ROLE_MOVER].others = {0, 26, 64, 62, 163, 216, 127, -83, -24},

    [ROLE_WAITER].best_two[SHAPE_ONE] = {-91, -86},
    [ROLE_WAITER].best_two[SHAPE_OPEN_ONE] = {-69, -74, -45},
    [ROLE_WAITER].best_two[SHAPE_TWO] = {-60, -53, -55, -84},
    [ROLE_WAITER].best_two[SHAPE_OPEN_TWO] = {-25, -48, -40, -45, 3},
    [ROLE_WAITER].best_two[SHAPE_WIDE_TWO] = {4, 26, 28, -3, 59, 105},
    [ROLE_WAITER].best_two[SHAPE_THREE] = {17, 27, 32, 17, 79, 132, 144},
    [ROLE_WAITER].best_two[SHAPE_OPEN_THREE] = {147, 142, 162, 152, 228, 287, 288, 446},
    [ROLE_WAITER].best_two[SHAPE_WIDE_THREE] = {215, 195, 285, 262, 349, 380, 383, 483, 500},
    [ROLE_WAITER].best_two[SHAPE_FOUR] = {158, 192, 243, 245, 332, 385, 366, 458, 507, 471},
    [ROLE_WAITER].best_two[SHAPE_OPEN_FOUR] = {375, 367, 435, 439, 510, 560, 522, 586, 585, 584,
                                               580},
    [ROLE_WAITER].others = {0, 16, 19, 30, 91, 129, 126, -1, -82},
};

const int16_t FOLLOW_UP_URGENCY[RECENT_MOVES][SHAPE_COUNT] = {
    {32, -4, 31, -8, 4, 22, 36, 41, 84, 87, 155},
    {-14, -32, -23, -24, 5, 39, 24, 31, 36, 73, 0},
};
