add_library(screen_terminal STATIC decoder.c terminal.c terminal_type.c)
target_include_directories(screen_terminal PUBLIC .)
target_link_libraries(screen_terminal PUBLIC client_text PRIVATE PkgConfig::LIBEVENT PkgConfig::NCURSESW)
