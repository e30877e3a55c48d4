find_program(MSGFMT msgfmt REQUIRED)

foreach(language zh_CN)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/${language}.po)
  set(directory ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/catalogues/${language}/LC_MESSAGES)
  add_custom_command(
    OUTPUT ${directory}/tictactoe.mo
    COMMAND ${CMAKE_COMMAND} -E make_directory ${directory}
    COMMAND ${MSGFMT} --check --output-file=${directory}/tictactoe.mo ${source}
    DEPENDS ${source}
    VERBATIM)
  list(APPEND catalogues ${directory}/tictactoe.mo)
  install(FILES ${directory}/tictactoe.mo
          DESTINATION ${CMAKE_INSTALL_LOCALEDIR}/${language}/LC_MESSAGES)
endforeach()

add_custom_target(translations ALL DEPENDS ${catalogues})
