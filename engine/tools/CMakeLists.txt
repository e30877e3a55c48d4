if(BUILD_TESTING)
  add_executable(level_openings level_openings.c opening.c)
  target_link_libraries(level_openings PRIVATE engine)
endif()
