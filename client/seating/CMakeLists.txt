add_library(client_seating STATIC candidates.c directions.c entrance.c keeper.c streak.c survey.c)
target_include_directories(client_seating PUBLIC .)
target_link_libraries(client_seating PUBLIC client_cli client_net client_saved
                                     PRIVATE PkgConfig::LIBEVENT)
