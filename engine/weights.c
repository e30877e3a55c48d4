#include "weights.h"

// A row of shapes runs in the order of Shape, from SHAPE_DEAD up.

const int TURN_WORTH = 447;

const PatternWeights PATTERN_WORTH[ROLE_COUNT] = {
    [ROLE_MOVER].best_two[SHAPE_ONE] = {-21, 5},
    [ROLE_MOVER].best_two[SHAPE_OPEN_ONE] = {-26, -20, -26},
    [ROLE_MOVER].best_two[SHAPE_TWO] = {-18, -10, -19, -27},
    [ROLE_MOVER].best_two[SHAPE_OPEN_TWO] = {-13, -22, -9, 0, 7},
    [ROLE_MOVER].best_two[SHAPE_WIDE_TWO] = {10, -11, -6, -4, 27, 45},
    [ROLE_MOVER].best_two[SHAPE_THREE] = {-8, -32, 5, 6, 44, 63, 52},
    [ROLE_MOVER].best_two[SHAPE_OPEN_THREE] = {56, 76, 134, 83, 97, 113, 90, 113},
    [ROLE_MOVER].best_two[SHAPE_WIDE_THREE] = {32, 65, 111, 96, 74, 182, 152, 158, 171},
    [ROLE_MOVER].best_two[SHAPE_FOUR] = {48, 76, 184, 183, 223, 319, 315, 282, 232, 214},
    [ROLE_MOVER].best_two[SHAPE_OPEN_FOUR] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
    [ROLE_MOVER].others = {0, 1, 2, 6, 57, 65, 154, -56, 0},

    [ROLE_WAITER].best_two[SHAPE_ONE] = {-30, 15},
    [ROLE_WAITER].best_two[SHAPE_OPEN_ONE] = {-24, -22, -26},
    [ROLE_WAITER].best_two[SHAPE_TWO] = {-15, -4, -22, -23},
    [ROLE_WAITER].best_two[SHAPE_OPEN_TWO] = {-12, -31, -11, -1, 8},
    [ROLE_WAITER].best_two[SHAPE_WIDE_TWO] = {18, -10, -12, -7, 27, 46},
    [ROLE_WAITER].best_two[SHAPE_THREE] = {-8, -25, 2, 13, 41, 61, 38},
    [ROLE_WAITER].best_two[SHAPE_OPEN_THREE] = {41, 64, 97, 89, 84, 97, 119, 116},
    [ROLE_WAITER].best_two[SHAPE_WIDE_THREE] = {17, 38, 74, 80, 88, 162, 143, 148, 146},
    [ROLE_WAITER].best_two[SHAPE_FOUR] = {73, 99, 170, 180, 270, 318, 325, 403, 314, 327},
    [ROLE_WAITER].best_two[SHAPE_OPEN_FOUR] = {252, 231, 309, 334, 398, 372, 353, 271, 223, 206,
                                               190},
    [ROLE_WAITER].others = {0, 2, 2, 10, 36, 58, 162, 58, 0},
};

const int16_t THREAT_WORTH[ROLE_COUNT][THREAT_COUNT][THREATS_COUNTED + 1] = {
    [ROLE_MOVER][THREAT_DOUBLE_TWO] = {0, 129, 186, 304},
    [ROLE_MOVER][THREAT_THREE] = {0, -9, -12, -23},
    [ROLE_MOVER][THREAT_THREE_PLUS] = {0, 169, 291, 414},
    [ROLE_MOVER][THREAT_DOUBLE_THREE] = {0, 151, -43, 221},
    [ROLE_MOVER][THREAT_FOUR] = {0, -40, 8, -27},
    [ROLE_MOVER][THREAT_FOUR_PLUS] = {0, 88, 95, 268},
    [ROLE_MOVER][THREAT_FOUR_THREE] = {0, 340, 0, 0},

    [ROLE_WAITER][THREAT_DOUBLE_TWO] = {0, 55, 97, 199},
    [ROLE_WAITER][THREAT_THREE] = {0, -12, -13, -24},
    [ROLE_WAITER][THREAT_THREE_PLUS] = {0, 89, 161, 216},
    [ROLE_WAITER][THREAT_DOUBLE_THREE] = {0, 91, 129, 26},
    [ROLE_WAITER][THREAT_FOUR] = {0, -123, -73, -38},
    [ROLE_WAITER][THREAT_FOUR_PLUS] = {0, -34, -50, 38},
    [ROLE_WAITER][THREAT_FOUR_THREE] = {0, 387, 526, 22},
    [ROLE_WAITER][THREAT_OPEN_FOUR] = {0, 257, 332, 796},
};

const PatternWeights PATTERN_URGENCY[ROLE_COUNT] = {
    [ROLE_MOVER].best_two[SHAPE_ONE] = {-111, -139},
    [ROLE_MOVER].best_two[SHAPE_OPEN_ONE] = {-93, -118, -69},
    [ROLE_MOVER].best_two[SHAPE_TWO] = {-86, -75, -76, -76},
    [ROLE_MOVER].best_two[SHAPE_OPEN_TWO] = {-40, -22, -23, -10, 97},
    [ROLE_MOVER].best_two[SHAPE_WIDE_TWO] = {-7, 7, 81, 51, 168, 243},
    [ROLE_MOVER].best_two[SHAPE_THREE] = {7, 44, 52, 62, 171, 236, 219},
    [ROLE_MOVER].best_two[SHAPE_OPEN_THREE] = {242, 161, 217, 230, 385, 452, 413, 631},
    [ROLE_MOVER].best_two[SHAPE_WIDE_THREE] = {340, 312, 366, 351, 489, 544, 513, 684, 673},
    [ROLE_MOVER].best_two[SHAPE_FOUR] = {286, 249, 289, 272, 369, 418, 435, 500, 493, 492},
    [ROLE_MOVER].best_two[SHAPE_OPEN_FOUR] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
    [ROLE_MOVER].others = {0, 17, 48, 42, 126, 173, 160, -51, 0},

    [ROLE_WAITER].best_two[SHAPE_ONE] = {-104, -113},
    [ROLE_WAITER].best_two[SHAPE_OPEN_ONE] = {-62, -79, -81},
    [ROLE_WAITER].best_two[SHAPE_TWO] = {-49, -65, -73, -67},
    [ROLE_WAITER].best_two[SHAPE_OPEN_TWO] = {-12, -27, -48, -46, 0},
    [ROLE_WAITER].best_two[SHAPE_WIDE_TWO] = {-4, -1, 6, -2, 32, 72},
    [ROLE_WAITER].best_two[SHAPE_THREE] = {13, 2, 11, 3, 59, 96, 81},
    [ROLE_WAITER].best_two[SHAPE_OPEN_THREE] = {94, 116, 148, 128, 200, 261, 272, 418},
    [ROLE_WAITER].best_two[SHAPE_WIDE_THREE] = {188, 174, 266, 231, 317, 365, 338, 442, 490},
    [ROLE_WAITER].best_two[SHAPE_FOUR] = {181, 167, 223, 239, 330, 377, 365, 483, 513, 490},
    [ROLE_WAITER].best_two[SHAPE_OPEN_FOUR] = {372, 356, 409, 441, 530, 573, 530, 570, 645, 652,
                                               650},
    [ROLE_WAITER].others = {0, 18, 23, 21, 71, 115, 88, 180, 0},
};

const int16_t FOLLOW_UP_URGENCY[RECENT_MOVES][SHAPE_COUNT] = {
    {38, 3, 8, -12, -1, 17, 23, 38, 71, 65, 169},
    {-14, -35, -56, -8, 6, 41, 22, 20, 28, 51, 0},
};
