add_executable(pbrain-tictactoe pbrain.c)
target_link_libraries(pbrain-tictactoe PRIVATE common engine)

if(BUILD_TESTING)
  find_package(Threads REQUIRED)
  add_library(engine_tuning STATIC fit.c gradient.c opening.c samples.c selfplay.c training.c)
  target_include_directories(engine_tuning PUBLIC .)
  target_link_libraries(engine_tuning PUBLIC engine engine_search m PRIVATE Threads::Threads)
  # A fused multiply-add rounds differently, and the weights must not depend on the processor.
  target_compile_options(engine_tuning PUBLIC -ffp-contract=off -fno-math-errno)

  foreach(tool calibrate fair_openings balanced_openings tune)
    add_executable(${tool} ${tool}.c)
    target_link_libraries(${tool} PRIVATE engine_tuning)
  endforeach()
endif()
