add_library(client_visit STATIC command_line.c escort.c homes.c surroundings.c visit.c
                                visitor_name.c)
target_include_directories(client_visit PUBLIC .)
target_link_libraries(client_visit PUBLIC client_cli PRIVATE client_saved client_text)
