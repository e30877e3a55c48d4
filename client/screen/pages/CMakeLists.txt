add_library(
  screen_pages STATIC
  choices.c
  code_field.c
  code_page.c
  entry.c
  export.c
  game_page.c
  history_page.c
  input.c
  lobby_page.c
  menu.c
  navigation.c
  review_page.c
  start_page.c
  ui.c)
target_include_directories(screen_pages PUBLIC .)
target_link_libraries(screen_pages PUBLIC screen_terminal client_model client_saved)
