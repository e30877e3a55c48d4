add_library(screen_board STATIC board_layout.c boxes.c crossings.c marks.c stone.c)
target_include_directories(screen_board PUBLIC .)
target_link_libraries(screen_board PUBLIC screen_canvas client_text PRIVATE m)
