add_library(client_net STATIC launcher.c link.c refusal.c request.c response.c route.c)
target_include_directories(client_net PUBLIC .)
target_link_libraries(client_net PUBLIC client_game client_text proto PRIVATE PkgConfig::LIBEVENT)
