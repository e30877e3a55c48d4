install(FILES man/tictactoe.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES man/tictactoed.8 DESTINATION ${CMAKE_INSTALL_MANDIR}/man8)

# The operating guide, and the pages that it links to.
install(DIRECTORY ./ TYPE DOC FILES_MATCHING PATTERN *.md PATTERN man EXCLUDE)
