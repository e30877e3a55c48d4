add_library(engine_rules STATIC board.c)
target_include_directories(engine_rules PUBLIC .)
