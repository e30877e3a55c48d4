add_library(screen_canvas STATIC canvas.c glyphs.c theme.c)
target_include_directories(screen_canvas PUBLIC .)
target_link_libraries(screen_canvas PUBLIC screen_terminal client_game PkgConfig::NCURSESW)
