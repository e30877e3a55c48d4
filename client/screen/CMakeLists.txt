pkg_check_modules(NCURSESW REQUIRED IMPORTED_TARGET ncursesw)

add_library(
  client_screen STATIC
  board_layout.c
  board_view.c
  boxes.c
  canvas.c
  choices.c
  code_field.c
  code_page.c
  crossings.c
  decoder.c
  dialog_view.c
  draw.c
  entry.c
  export.c
  game_page.c
  glyphs.c
  graph.c
  help_view.c
  history_page.c
  history_view.c
  input.c
  invitation_view.c
  last_choices.c
  layout.c
  lobby_page.c
  lobby_view.c
  marks.c
  menu.c
  navigation.c
  panel_view.c
  page_picture.c
  review_page.c
  review_view.c
  screen.c
  sheet_view.c
  start_page.c
  stone.c
  table_view.c
  terminal.c
  terminal_type.c
  theme.c
  title_view.c
  ui.c
  widgets.c)
target_include_directories(client_screen PUBLIC .)
target_link_libraries(client_screen PUBLIC client_model PRIVATE client_alert PkgConfig::LIBEVENT PkgConfig::NCURSESW m)
