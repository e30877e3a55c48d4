add_library(
  client_line STATIC
  announce.c
  line.c
  line_state.c
  obey.c
  output.c
  paste.c
  prompt.c
  questions.c
  reader.c
  review_story.c
  story.c
  tty.c)
target_include_directories(client_line PUBLIC .)
target_link_libraries(client_line PUBLIC client_model client_print PRIVATE PkgConfig::LIBEVENT)
