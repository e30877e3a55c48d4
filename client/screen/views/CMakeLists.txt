add_library(
  screen_views STATIC
  board_view.c
  dialog_view.c
  draw.c
  graph.c
  help_view.c
  history_view.c
  invitation_view.c
  layout.c
  lobby_view.c
  page_picture.c
  panel_view.c
  review_view.c
  sheet_view.c
  table_view.c
  title_view.c
  widgets.c)
target_include_directories(screen_views PUBLIC .)
target_link_libraries(screen_views PUBLIC screen_board screen_pages)
