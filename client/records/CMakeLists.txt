pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.11)

add_library(
  client_records STATIC
  as_json.c
  draft.c
  encoding.c
  move_text.c
  move_tokens.c
  record.c
  record_reader.c
  round.c
  sgf_reader.c
  sgf_value.c
  sgf_writer.c)
target_include_directories(client_records PUBLIC .)
target_link_libraries(client_records PUBLIC client_game client_text PkgConfig::JANSSON)
