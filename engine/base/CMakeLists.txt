add_library(engine_base STATIC analysis.c budget.c)
target_include_directories(engine_base PUBLIC .)
target_link_libraries(engine_base PUBLIC engine_rules)
