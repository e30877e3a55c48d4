add_library(client_line STATIC line.c output.c paste.c reader.c report.c review_story.c tty.c story.c)
target_include_directories(client_line PUBLIC .)
target_link_libraries(client_line PUBLIC client_alert client_model PRIVATE PkgConfig::LIBEVENT)
