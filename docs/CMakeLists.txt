configure_file(man/tictactoe.6 tictactoe.6 @ONLY)
configure_file(man/tictactoed.8 tictactoed.8 @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tictactoe.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tictactoed.8 DESTINATION ${CMAKE_INSTALL_MANDIR}/man8)

# The pages and what they link to are installed side by side, so the links lose their folders.
file(GLOB pages CONFIGURE_DEPENDS *.md ${PROJECT_SOURCE_DIR}/*.md)
foreach(page ${pages})
  get_filename_component(name ${page} NAME)
  add_custom_command(OUTPUT ${name} DEPENDS ${page} VERBATIM
                     COMMAND sed -E "s#(]\\(|src=\")(\\.\\./)?(docs/|proto/)?#\\1#g" ${page} > ${name})
  list(APPEND installed_pages ${CMAKE_CURRENT_BINARY_DIR}/${name})
endforeach()
add_custom_target(pages ALL DEPENDS ${installed_pages})

file(GLOB pictures CONFIGURE_DEPENDS *.png)
install(FILES ${installed_pages} ${pictures} ${PROJECT_SOURCE_DIR}/proto/tictactoe.proto TYPE DOC)
