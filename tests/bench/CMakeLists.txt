add_executable(bench_load load.c load_player.c)
target_link_libraries(bench_load PRIVATE engine proto)

add_executable(bench_ladder ladder.c)
target_link_libraries(bench_ladder PRIVATE engine)

add_executable(bench_students students.c)
target_link_libraries(bench_students PRIVATE engine)

# builds.py makes the ones that play. This one keeps the source under the warnings and the lint.
add_library(bench_contestant OBJECT contestant.c)
target_link_libraries(bench_contestant PRIVATE engine)
