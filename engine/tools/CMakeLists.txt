add_executable(pbrain-tictactoe pbrain.c brain.c)
target_link_libraries(pbrain-tictactoe PRIVATE common engine)

if(BUILD_TESTING)
  add_executable(level_openings level_openings.c opening.c)
  target_link_libraries(level_openings PRIVATE engine)
endif()
