add_library(engine_rules STATIC board.c renju.c rules.c)
target_include_directories(engine_rules PUBLIC .)
