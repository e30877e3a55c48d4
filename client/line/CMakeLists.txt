add_library(
  client_line STATIC
  announce.c
  history.c
  line.c
  line_state.c
  obey.c
  output.c
  paste.c
  prompt.c
  questions.c
  reader.c
  record_commands.c
  report.c
  report_json.c
  review_json.c
  review_story.c
  story.c
  table.c
  tty.c)
target_include_directories(client_line PUBLIC .)
target_link_libraries(client_line PUBLIC client_model PRIVATE client_saved PkgConfig::LIBEVENT)
