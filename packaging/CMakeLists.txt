foreach(program tictactoe tictactoed)
  install(FILES completions/${program}.bash RENAME ${program}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES completions/${program}.zsh RENAME _${program}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  install(FILES completions/${program}.fish
          DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endforeach()

if(NOT WITH_SYSTEMD) # the Debian packages are made around the service
  return()
endif()

# Two packages: tictactoe has what `cmake --install` installs, and tictactoe-ssh these.
set(only_ssh COMPONENT ssh EXCLUDE_FROM_ALL)
install(FILES ssh/sshd.conf DESTINATION share/tictactoe ${only_ssh})
install(PROGRAMS ssh/visit-shell DESTINATION libexec/tictactoe ${only_ssh})
install(FILES ssh/gateways.conf DESTINATION ${UNIT_DIR}/tictactoed.service.d ${only_ssh})

set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL main ssh)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "tic-tac-toe and gomoku server and terminal client")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION misc) # "games" would move the programs to /usr/games
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_MAIN_PACKAGE_NAME tictactoe)
set(CPACK_DEBIAN_MAIN_DESCRIPTION
    "tictactoed hosts games and plays the computer's side, as a systemd service.
tictactoe plays them in a terminal, against the computer or a person.")
set(CPACK_DEBIAN_MAIN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_MAIN_PACKAGE_DEPENDS "init-system-helpers (>= 1.52), sqlite3") # sqlite3: backups
set(CPACK_DEBIAN_MAIN_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_MAIN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/main/)

set(CPACK_DEBIAN_SSH_PACKAGE_NAME tictactoe-ssh)
set(CPACK_DEBIAN_SSH_DESCRIPTION
    "This package lets anyone who can reach the machine's sshd play, with nothing
installed: as the account play with any key, or as guest with none.")
set(CPACK_DEBIAN_SSH_PACKAGE_ARCHITECTURE all)
set(CPACK_DEBIAN_SSH_PACKAGE_PREDEPENDS passwd)
set(CPACK_DEBIAN_SSH_PACKAGE_CONTROL_EXTRA preinst postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_SSH_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ssh/)

set(CPACK_SOURCE_GENERATOR TGZ)
string(REGEX REPLACE "[][.+*?()^$|]" "\\\\\\0" source "${PROJECT_SOURCE_DIR}") # as a pattern
set(CPACK_SOURCE_IGNORE_FILES "^${source}/build" "/\\.git(/|$)" /__pycache__ "/\\.pytest_cache")

set(CPACK_TICTACTOE_SOURCE_DIR ${PROJECT_SOURCE_DIR})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/generators.cmake)
include(CPack)
