add_library(
  client_text STATIC
  alert.c
  invocation.c
  language.c
  phrase.c
  review_words.c
  time_words.c
  typing.c
  words.c)
target_include_directories(client_text PUBLIC .)
target_link_libraries(client_text PUBLIC client_game common)

add_subdirectory(po)
