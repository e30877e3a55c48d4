add_library(
  client_model STATIC
  abilities.c
  analyses.c
  analysing.c
  candidates.c
  directions.c
  entrance.c
  event_queue.c
  game_list.c
  in_flight.c
  model.c
  play.c)
target_include_directories(client_model PUBLIC .)
target_link_libraries(client_model PUBLIC client_cli client_game client_text
                                   PRIVATE client_net client_saved PkgConfig::LIBEVENT)
