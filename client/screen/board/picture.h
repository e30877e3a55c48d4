#pragma once

#include "screen/board.h"
