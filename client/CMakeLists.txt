add_library(
  client_core STATIC
  abilities.c
  analyses.c
  candidates.c
  directions.c
  entrance.c
  event_queue.c
  game_list.c
  in_flight.c
  language.c
  launcher.c
  line/line.c
  line/output.c
  line/paste.c
  line/reader.c
  line/report.c
  line/story.c
  link.c
  model.c
  options.c
  phrase.c
  play.c
  refusal.c
  request.c
  response.c
  review.c
  route.c
  seats.c
  snapshot.c
  typing.c
  words.c)
target_include_directories(client_core PUBLIC .)
target_link_libraries(client_core PUBLIC proto PkgConfig::LIBEVENT)

add_subdirectory(po)
add_subdirectory(screen)

add_executable(tictactoe main.c)
target_link_libraries(tictactoe PRIVATE client_core screen)
add_dependencies(tictactoe translations)
install(TARGETS tictactoe DESTINATION ${CMAKE_INSTALL_BINDIR})
