install(FILES man/tictactoe.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES man/tictactoed.8 DESTINATION ${CMAKE_INSTALL_MANDIR}/man8)
