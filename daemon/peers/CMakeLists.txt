add_library(daemon_peers STATIC fair_queue.c peers.c strikes.c)
target_include_directories(daemon_peers PUBLIC .)
target_link_libraries(daemon_peers PUBLIC common)
