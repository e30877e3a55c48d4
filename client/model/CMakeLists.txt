add_library(
  client_model STATIC
  abilities.c
  analyses.c
  analysing.c
  attention.c
  connection.c
  event_queue.c
  in_flight.c
  judging.c
  listing.c
  model.c
  model_state.c
  play.c
  queries.c
  replies.c)
target_include_directories(client_model PUBLIC .)
target_link_libraries(client_model PUBLIC client_cli client_game client_saved client_text
                                   PRIVATE client_net client_seating PkgConfig::LIBEVENT)
