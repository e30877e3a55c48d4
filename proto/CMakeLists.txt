pkg_check_modules(PROTOBUF_C REQUIRED IMPORTED_TARGET libprotobuf-c)
find_program(PROTOC protoc REQUIRED)
find_program(PROTOC_GEN_C protoc-gen-c REQUIRED)

# Compiles NAME.proto into the target. With PUBLIC, those who link it see the generated header.
function(target_protobuf target visibility name)
  add_custom_command(
    OUTPUT ${name}.pb-c.c ${name}.pb-c.h
    COMMAND ${PROTOC} --plugin=${PROTOC_GEN_C} --c_out=. -I${CMAKE_CURRENT_SOURCE_DIR} ${name}.proto
    DEPENDS ${name}.proto
    VERBATIM)
  target_sources(${target} PRIVATE ${name}.pb-c.c)
  target_include_directories(${target} SYSTEM ${visibility} ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

add_library(proto STATIC address.c frame.c)
target_protobuf(proto PUBLIC tictactoe)
target_include_directories(proto PUBLIC .)
target_link_libraries(proto PUBLIC common PkgConfig::PROTOBUF_C)

install(FILES tictactoe.proto DESTINATION ${CMAKE_INSTALL_DATADIR}/tictactoe)
