pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(positions STATIC plain_renju.c positions.c)
target_link_libraries(positions PUBLIC engine engine_search engine_solver PkgConfig::CMOCKA)

add_custom_target(engine_tests) # what .ci/cross runs under qemu

# One program for each module, from test_MODULE.c.
function(add_unit_tests library)
  foreach(module ${ARGN})
    add_executable(test_${module} test_${module}.c)
    target_link_libraries(test_${module} PRIVATE ${library} PkgConfig::CMOCKA)
    set_target_properties(test_${module} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                    ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME unit_${module} COMMAND test_${module})
    set_tests_properties(unit_${module} PROPERTIES LABELS unit TIMEOUT 900) # also under qemu
    if(library STREQUAL "positions")
      add_dependencies(engine_tests test_${module})
      set_property(TEST unit_${module} APPEND PROPERTY LABELS engine)
    endif()
  endforeach()
endfunction()

add_unit_tests(positions advice analyst board course fair_opening ladder network opponent prover puzzle
               reason renju review searcher solver)
set_tests_properties(unit_prover unit_puzzle PROPERTIES COST 10) # the longest start first
target_compile_definitions(test_renju PRIVATE TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
add_unit_tests("positions;engine_tuning" tuner)
add_unit_tests(proto address flags frame text)
add_unit_tests(client clocks decoder history picture puzzle_progress record route study_board typing)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_unit_tests(client watchdog)
endif()
add_unit_tests(daemon_games room)
add_unit_tests(daemon_api fair_queue schedule shares updates)

add_unit_tests(client model)
target_sources(test_model PRIVATE ../support/fake_daemon.c ../support/home.c)
target_include_directories(test_model PRIVATE ../support)
target_sources(test_puzzle_progress PRIVATE ../support/home.c)
target_include_directories(test_puzzle_progress PRIVATE ../support)
