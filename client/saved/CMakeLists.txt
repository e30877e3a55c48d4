add_library(client_saved STATIC seats.c)
target_include_directories(client_saved PUBLIC .)
target_link_libraries(client_saved PUBLIC proto)
