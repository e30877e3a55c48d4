add_library(daemon_games STATIC game.c game_time.c room.c room_table.c)
target_include_directories(daemon_games PUBLIC .)
target_link_libraries(daemon_games PUBLIC common engine_rules)
