add_executable(bench_load load.c dialect_game.c dialect_plain.c)
target_link_libraries(bench_load PRIVATE engine proto)

add_executable(bench_echo echo.c)
