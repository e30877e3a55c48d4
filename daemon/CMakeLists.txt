pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3>=3.33)
pkg_check_modules(LIBSYSTEMD IMPORTED_TARGET libsystemd)
find_package(Threads REQUIRED)
option(WITH_SYSTEMD "Use libsystemd, if found, for socket activation and the watchdog" ON)

# All but main, so that the fuzzers can link it.
add_library(daemon_core STATIC
  server.c
  api/lobby.c
  api/requests.c
  api/session.c
  api/setup.c
  api/view.c
  computer/computer.c
  computer/workers.c
  games/game.c
  games/room.c
  games/room_index.c
  net/connection.c
  net/listeners.c
  net/peers.c
  process/lifetime.c
  process/log.c
  process/options.c
  process/state_dir.c
  process/supervisor.c
  store/record.c
  store/retention.c
  store/schema.c
  store/store.c)
target_include_directories(daemon_core PUBLIC . api computer games net process store)
target_link_libraries(daemon_core PUBLIC
  engine proto PkgConfig::LIBEVENT PkgConfig::SQLITE Threads::Threads)
if(WITH_SYSTEMD AND LIBSYSTEMD_FOUND)
  target_compile_definitions(daemon_core PRIVATE WITH_SYSTEMD)
  target_link_libraries(daemon_core PRIVATE PkgConfig::LIBSYSTEMD)
endif()

add_executable(tictactoed main.c)
target_link_libraries(tictactoed PRIVATE daemon_core)
install(TARGETS tictactoed)
