pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3>=3.33)
pkg_check_modules(LIBSYSTEMD IMPORTED_TARGET libsystemd)
find_package(Threads REQUIRED)
option(WITH_SYSTEMD "Use libsystemd, if found, for socket activation and the watchdog" ON)

# All but main, so that the fuzzers can link it.
add_library(daemon_core STATIC
  computer.c connection.c game.c lifetime.c listeners.c lobby.c log.c options.c peers.c record.c
  requests.c retention.c room.c room_index.c schema.c server.c session.c setup.c state_dir.c
  store.c supervisor.c view.c workers.c)
target_include_directories(daemon_core PUBLIC .)
target_link_libraries(daemon_core PUBLIC
  engine proto PkgConfig::LIBEVENT PkgConfig::SQLITE Threads::Threads)
if(WITH_SYSTEMD AND LIBSYSTEMD_FOUND)
  target_compile_definitions(daemon_core PRIVATE WITH_SYSTEMD)
  target_link_libraries(daemon_core PRIVATE PkgConfig::LIBSYSTEMD)
endif()

add_executable(tictactoed main.c)
target_link_libraries(tictactoed PRIVATE daemon_core)
install(TARGETS tictactoed)
