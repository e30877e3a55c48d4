add_library(daemon_net STATIC connection.c identity.c listeners.c stream.c)
target_include_directories(daemon_net PUBLIC .)
target_link_libraries(daemon_net PUBLIC daemon_peers daemon_process proto)
