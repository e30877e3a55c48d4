add_library(client_print STATIC history.c record_commands.c report.c report_json.c review_json.c
                                table.c)
target_include_directories(client_print PUBLIC .)
target_link_libraries(client_print PUBLIC client_model)
