add_library(daemon_computer STATIC computer.c schedule.c workers.c)
target_include_directories(daemon_computer PUBLIC .)
target_link_libraries(daemon_computer PUBLIC daemon_games daemon_peers daemon_process engine)
