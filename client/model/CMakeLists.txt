add_library(
  client_model STATIC
  abilities.c
  analyses.c
  analysing.c
  attention.c
  candidates.c
  connection.c
  directions.c
  entrance.c
  event_queue.c
  in_flight.c
  judging.c
  keeper.c
  listing.c
  model.c
  model_state.c
  play.c
  queries.c
  replies.c
  streak.c
  survey.c)
target_include_directories(client_model PUBLIC .)
target_link_libraries(client_model PUBLIC client_cli client_game client_text
                                   PRIVATE client_net client_saved PkgConfig::LIBEVENT)
