# Each folder is a library that sees only the headers of those it links. Lower ones come first.
add_subdirectory(process)
add_subdirectory(games)
add_subdirectory(peers)
add_subdirectory(net)
add_subdirectory(store)
add_subdirectory(computer)
add_subdirectory(api)

# All but main, so that the fuzzers can link it.
add_library(daemon_core STATIC server.c)
target_include_directories(daemon_core PUBLIC .)
target_link_libraries(daemon_core PUBLIC daemon_api)

add_executable(tictactoed main.c)
target_link_libraries(tictactoed PRIVATE daemon_core)
install(TARGETS tictactoed)
