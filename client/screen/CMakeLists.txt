pkg_check_modules(NCURSESW REQUIRED IMPORTED_TARGET ncursesw)

add_subdirectory(terminal)
add_subdirectory(canvas)
add_subdirectory(board)
add_subdirectory(pages)
add_subdirectory(views)

add_library(client_screen STATIC screen.c)
target_include_directories(client_screen PUBLIC .)
target_link_libraries(client_screen PUBLIC client_cli PRIVATE screen_views PkgConfig::LIBEVENT)
