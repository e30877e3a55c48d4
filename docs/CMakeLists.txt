install(FILES man/tictactoe.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES man/tictactoed.8 DESTINATION ${CMAKE_INSTALL_MANDIR}/man8)

foreach(program tictactoe tictactoed)
  install(FILES completions/${program}.bash RENAME ${program}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES completions/${program}.zsh RENAME _${program}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  install(FILES completions/${program}.fish
          DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endforeach()
