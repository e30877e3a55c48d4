add_library(daemon_net STATIC connection.c listeners.c peers.c)
target_include_directories(daemon_net PUBLIC .)
target_link_libraries(daemon_net PUBLIC daemon_process proto)
