pkg_check_modules(PROTOBUF_C REQUIRED IMPORTED_TARGET libprotobuf-c)
find_program(PROTOC_C protoc-c REQUIRED)

add_custom_command(
  OUTPUT tictactoe.pb-c.c tictactoe.pb-c.h
  COMMAND ${PROTOC_C} --c_out=. -I${CMAKE_CURRENT_SOURCE_DIR} tictactoe.proto
  DEPENDS tictactoe.proto
  VERBATIM)

add_library(proto STATIC address.c frame.c tictactoe.pb-c.c)
target_include_directories(proto PUBLIC .)
target_include_directories(proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(proto PUBLIC common PkgConfig::PROTOBUF_C)

install(FILES tictactoe.proto DESTINATION ${CMAKE_INSTALL_DATADIR}/tictactoe)
