# Not CMAKE_INSTALL_LIBDIR: systemd looks in neither lib64 nor lib/<architecture>.
set(UNIT_DIR lib/systemd/system CACHE STRING "Where the systemd units go, under the prefix")

install(FILES tictactoed.socket DESTINATION ${UNIT_DIR})
configure_file(install-service.cmake.in install-service.cmake @ONLY)
install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/install-service.cmake)
