pkg_check_modules(STORE_LIBRARIES REQUIRED IMPORTED_TARGET sqlite3>=3.33 libprotobuf-c zlib)
find_package(Threads REQUIRED)

add_library(daemon_store STATIC checkpointer.c codec.c codec_v1.c owner_counts.c retention.c
                                schema.c store.c writeback.c)
target_protobuf(daemon_store PRIVATE stored_game)
target_include_directories(daemon_store PUBLIC .)
target_link_libraries(daemon_store PUBLIC daemon_games daemon_process
                                   PRIVATE PkgConfig::STORE_LIBRARIES Threads::Threads)
