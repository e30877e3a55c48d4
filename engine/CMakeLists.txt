add_library(engine STATIC analysis.c board.c classic.c opponent.c oracle.c)
target_include_directories(engine PUBLIC .)
