#include "weights.h"

// A row of shapes runs in the order of Shape, from SHAPE_DEAD up.

const int TURN_WORTH = 7;

const PatternWeights PATTERN_WORTH[ROLE_COUNT] = {
    [ROLE_MOVER].best_two[SHAPE_ONE] = {0, 8},
    [ROLE_MOVER].best_two[SHAPE_OPEN_ONE] = {-20, -24, -29},
    [ROLE_MOVER].best_two[SHAPE_TWO] = {-3, -14, -24, -28},
    [ROLE_MOVER].best_two[SHAPE_OPEN_TWO] = {-8, -32, -13, -18, 21},
    [ROLE_MOVER].best_two[SHAPE_WIDE_TWO] = {20, -20, -6, 6, 47, 66},
    [ROLE_MOVER].best_two[SHAPE_THREE] = {25, -49, 21, 25, 45, 107, 102},
    [ROLE_MOVER].best_two[SHAPE_OPEN_THREE] = {78, 47, 156, 118, 105, 156, 124, 209},
    [ROLE_MOVER].best_two[SHAPE_WIDE_THREE] = {27, 21, 129, 120, 89, 219, 167, 41, 7},
    [ROLE_MOVER].best_two[SHAPE_FOUR] = {48, 119, 219, 223, 355, 438, 405, 336, 315, 291},
    [ROLE_MOVER].best_two[SHAPE_OPEN_FOUR] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
    [ROLE_MOVER].others = {0, 0, 4, 25, 37, 96, 143, -148, -69},

    [ROLE_WAITER].best_two[SHAPE_ONE] = {-9, -1},
    [ROLE_WAITER].best_two[SHAPE_OPEN_ONE] = {-20, -25, -30},
    [ROLE_WAITER].best_two[SHAPE_TWO] = {-6, -16, -26, -28},
    [ROLE_WAITER].best_two[SHAPE_OPEN_TWO] = {1, -18, -18, -17, 6},
    [ROLE_WAITER].best_two[SHAPE_WIDE_TWO] = {16, -17, -14, -2, 36, 62},
    [ROLE_WAITER].best_two[SHAPE_THREE] = {25, -51, 12, 25, 49, 90, 84},
    [ROLE_WAITER].best_two[SHAPE_OPEN_THREE] = {85, 62, 115, 99, 111, 144, 150, 194},
    [ROLE_WAITER].best_two[SHAPE_WIDE_THREE] = {45, -13, 85, 116, 108, 202, 196, 87, 13},
    [ROLE_WAITER].best_two[SHAPE_FOUR] = {44, 110, 194, 209, 326, 395, 385, 467, 361, 436},
    [ROLE_WAITER].best_two[SHAPE_OPEN_FOUR] = {181, 272, 317, 348, 384, 356, 326, 259, 160, 143,
                                               126},
    [ROLE_WAITER].others = {0, 0, 3, 26, 45, 86, 140, -156, -80},
};

const int16_t THREAT_WORTH[ROLE_COUNT][THREAT_COUNT][THREATS_COUNTED + 1] = {
    [ROLE_MOVER][THREAT_DOUBLE_TWO] = {0, 197, 302, 452},
    [ROLE_MOVER][THREAT_THREE] = {0, 5, -17, 6},
    [ROLE_MOVER][THREAT_THREE_PLUS] = {0, 198, 363, 486},
    [ROLE_MOVER][THREAT_DOUBLE_THREE] = {0, 342, 35, -245},
    [ROLE_MOVER][THREAT_FOUR] = {0, 72, 27, 62},
    [ROLE_MOVER][THREAT_FOUR_PLUS] = {0, -15, 4, -42},
    [ROLE_MOVER][THREAT_FOUR_THREE] = {0, 118, 0, 0},

    [ROLE_WAITER][THREAT_DOUBLE_TWO] = {0, 146, 208, 373},
    [ROLE_WAITER][THREAT_THREE] = {0, -8, -26, -11},
    [ROLE_WAITER][THREAT_THREE_PLUS] = {0, 111, 197, 271},
    [ROLE_WAITER][THREAT_DOUBLE_THREE] = {0, 141, 172, -249},
    [ROLE_WAITER][THREAT_FOUR] = {0, -65, -59, -19},
    [ROLE_WAITER][THREAT_FOUR_PLUS] = {0, -61, -106, -98},
    [ROLE_WAITER][THREAT_FOUR_THREE] = {0, 353, 393, -78},
    [ROLE_WAITER][THREAT_OPEN_FOUR] = {0, 370, 489, 822},
};

const PatternWeights PATTERN_URGENCY[ROLE_COUNT] = {
    [ROLE_MOVER].best_two[SHAPE_ONE] = {-86, -97},
    [ROLE_MOVER].best_two[SHAPE_OPEN_ONE] = {-64, -71, -49},
    [ROLE_MOVER].best_two[SHAPE_TWO] = {-38, -24, -40, -23},
    [ROLE_MOVER].best_two[SHAPE_OPEN_TWO] = {10, 7, -8, 23, 75},
    [ROLE_MOVER].best_two[SHAPE_WIDE_TWO] = {24, 52, 98, 85, 176, 248},
    [ROLE_MOVER].best_two[SHAPE_THREE] = {37, 63, 70, 74, 177, 234, 233},
    [ROLE_MOVER].best_two[SHAPE_OPEN_THREE] = {154, 145, 194, 210, 339, 422, 383, 589},
    [ROLE_MOVER].best_two[SHAPE_WIDE_THREE] = {280, 280, 379, 332, 474, 519, 485, 668, 680},
    [ROLE_MOVER].best_two[SHAPE_FOUR] = {226, 209, 230, 218, 301, 381, 363, 374, 425, 424},
    [ROLE_MOVER].best_two[SHAPE_OPEN_FOUR] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
    [ROLE_MOVER].others = {0, 24, 60, 61, 153, 213, 120, 75, -47},

    [ROLE_WAITER].best_two[SHAPE_ONE] = {-100, -100},
    [ROLE_WAITER].best_two[SHAPE_OPEN_ONE] = {-75, -89, -59},
    [ROLE_WAITER].best_two[SHAPE_TWO] = {-66, -73, -71, -104},
    [ROLE_WAITER].best_two[SHAPE_OPEN_TWO] = {-47, -52, -46, -53, -4},
    [ROLE_WAITER].best_two[SHAPE_WIDE_TWO] = {-22, 17, 13, -11, 39, 81},
    [ROLE_WAITER].best_two[SHAPE_THREE] = {-5, 9, 13, -2, 59, 107, 115},
    [ROLE_WAITER].best_two[SHAPE_OPEN_THREE] = {135, 130, 149, 142, 205, 264, 279, 427},
    [ROLE_WAITER].best_two[SHAPE_WIDE_THREE] = {196, 181, 271, 247, 327, 367, 362, 485, 484},
    [ROLE_WAITER].best_two[SHAPE_FOUR] = {158, 173, 231, 235, 321, 369, 359, 444, 501, 452},
    [ROLE_WAITER].best_two[SHAPE_OPEN_FOUR] = {392, 373, 430, 437, 536, 557, 505, 551, 532, 527,
                                               526},
    [ROLE_WAITER].others = {0, 18, 17, 34, 85, 135, 126, 107, -75},
};

const int16_t FOLLOW_UP_URGENCY[RECENT_MOVES][SHAPE_COUNT] = {
    {29, -2, 27, -3, 1, 16, 34, 36, 76, 86, 144},
    {-12, -27, -27, -28, 3, 37, 17, 25, 33, 76, 0},
};
