# The python3 first on PATH is often not the one that has the distribution's modules.
string(REPLACE ":" ";" python_directories "$ENV{PATH}")
foreach(directory /usr/bin ${python_directories})
  if(NOT TEST_PYTHON)
    execute_process(COMMAND ${directory}/python3 -c "import google.protobuf, pyte, pytest, xdist"
                    RESULT_VARIABLE import_failed OUTPUT_QUIET ERROR_QUIET)
    if(NOT import_failed)
      set(TEST_PYTHON ${directory}/python3 CACHE FILEPATH "The Python that runs the tests")
    endif()
  endif()
endforeach()
if(NOT TEST_PYTHON)
  message(FATAL_ERROR "The tests need a python3 with protobuf, pyte, pytest and xdist. "
                      "`./run test` installs them; -DBUILD_TESTING=OFF builds without the tests.")
endif()

find_program(PROTOC protoc REQUIRED)
set(generated ${PROJECT_BINARY_DIR}/python)
add_custom_command(
  OUTPUT ${generated}/tictactoe_pb2.py
  COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
  COMMAND ${PROTOC} --python_out=${generated} -I${PROJECT_SOURCE_DIR}/proto tictactoe.proto
  DEPENDS ${PROJECT_SOURCE_DIR}/proto/tictactoe.proto
  VERBATIM)
add_custom_target(python_proto ALL DEPENDS ${generated}/tictactoe_pb2.py)

# From support/NAME.c, for LD_PRELOAD.
function(add_preload name)
  add_library(${name} MODULE support/${name}.c)
  target_link_libraries(${name} PRIVATE ${ARGN} ${CMAKE_DL_LIBS})
  target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
  target_compile_options(${name} PRIVATE -fno-sanitize=all -U_FILE_OFFSET_BITS -U_TIME_BITS)
  target_link_options(${name} PRIVATE -fno-sanitize=all)
endfunction()

add_preload(faulty_disk sqlite3)
add_preload(overdraw ncursesw)

# More workers than cores: these tests mostly wait for other processes.
function(add_pytest name)
  add_test(NAME ${name}
           COMMAND ${TEST_PYTHON} -B -m pytest -q -ra -n 4 -p no:cacheprovider --strict-markers ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
                       "TICTACTOE_BUILD=${PROJECT_BINARY_DIR};TICTACTOE_SANITIZE=${SANITIZE}")
endfunction()

add_pytest(e2e e2e -m "not threads")
add_pytest(e2e_threads e2e -m threads)
set_tests_properties(e2e_threads PROPERTIES LABELS threads)
add_pytest(client client)
add_pytest(released released)
add_pytest(service service -k "not in_a_container")
add_pytest(service_booted service -k in_a_container -n 6) # apart, so that no two queue for one worker
set_tests_properties(service_booted PROPERTIES LABELS root)
set_tests_properties(client service_booted PROPERTIES COST 100) # the longest start first

add_subdirectory(unit)
add_subdirectory(fuzz)
add_subdirectory(bench)
