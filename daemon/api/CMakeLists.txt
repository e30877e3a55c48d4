add_library(daemon_api STATIC
  admin.c admission.c advice_messages.c analyzing.c join.c listing.c live_games.c messages.c
  quota.c requests.c secrets.c session.c setup.c updates.c)
target_include_directories(daemon_api PUBLIC .)
target_link_libraries(daemon_api PUBLIC daemon_computer daemon_games daemon_net daemon_store)
