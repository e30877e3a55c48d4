add_library(engine_levels STATIC analyst.c classic.c fair_opening.c fair_opening_table.c
  ladder.c opponent.c oracle.c root.c searcher.c)
target_include_directories(engine_levels PUBLIC .)
target_link_libraries(engine_levels PUBLIC engine_base PRIVATE engine_search engine_solver m)
