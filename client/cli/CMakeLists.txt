add_library(client_cli STATIC idle_flags.c open_to_visitors.c opening.c options.c)
target_include_directories(client_cli PUBLIC .)
target_link_libraries(client_cli PUBLIC client_game client_records client_text proto)
