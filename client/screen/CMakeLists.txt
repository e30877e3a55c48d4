pkg_check_modules(NCURSESW REQUIRED IMPORTED_TARGET ncursesw)

add_library(
  client_screen STATIC
  board_view.c
  canvas.c
  choices.c
  decoder.c
  dialog_view.c
  draw.c
  entry.c
  glyphs.c
  input.c
  layout.c
  lobby_view.c
  marks.c
  menu.c
  panel_view.c
  screen.c
  terminal.c
  terminal_type.c
  theme.c
  ui.c
  widgets.c)
target_include_directories(client_screen PUBLIC .)
target_link_libraries(client_screen PUBLIC client_model PRIVATE PkgConfig::LIBEVENT PkgConfig::NCURSESW m)
