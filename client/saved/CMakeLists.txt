add_library(client_saved STATIC archive.c history_words.c last_choices.c replacement.c seats.c)
target_include_directories(client_saved PUBLIC .)
target_link_libraries(client_saved PUBLIC client_records)
