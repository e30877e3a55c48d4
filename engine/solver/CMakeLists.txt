add_library(engine_solver STATIC solver.c solver_position.c)
target_include_directories(engine_solver PUBLIC .)
target_link_libraries(engine_solver PUBLIC engine_base)
