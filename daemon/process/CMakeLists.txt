find_package(Threads REQUIRED)

add_library(daemon_process STATIC lifetime.c log.c options.c state_dir.c supervisor.c thread.c)
target_include_directories(daemon_process PUBLIC .)
target_link_libraries(daemon_process PUBLIC common version PkgConfig::LIBEVENT Threads::Threads
                                     PRIVATE proto)
if(WITH_SYSTEMD)
  target_compile_definitions(daemon_process PRIVATE WITH_SYSTEMD)
  target_link_libraries(daemon_process PRIVATE PkgConfig::LIBSYSTEMD)
endif()
