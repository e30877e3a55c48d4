add_library(client_game STATIC countdowns.c analysis.c level.c mistakes.c review.c setup.c snapshot.c)
target_include_directories(client_game PUBLIC .)
target_link_libraries(client_game PUBLIC proto)
