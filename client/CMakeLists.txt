# Each folder is a library that sees only the headers of those it links, and links only earlier ones.
add_subdirectory(game)
add_subdirectory(text)
add_subdirectory(records)
add_subdirectory(cli)
add_subdirectory(saved)
add_subdirectory(net)
add_subdirectory(seating)
add_subdirectory(model)
add_subdirectory(print)
add_subdirectory(line)
add_subdirectory(screen)
add_subdirectory(visit)

add_executable(tictactoe main.c)
target_link_libraries(tictactoe PRIVATE client_line client_print client_screen client_visit
                                        PkgConfig::LIBEVENT)
add_dependencies(tictactoe translations)
install(TARGETS tictactoe DESTINATION ${CMAKE_INSTALL_BINDIR})
