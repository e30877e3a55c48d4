add_library(daemon_api STATIC
  admin.c advice_view.c analyzing.c entering.c listing.c live_games.c quota.c requests.c secrets.c
  session.c setup.c updates.c view.c)
target_include_directories(daemon_api PUBLIC .)
target_link_libraries(daemon_api PUBLIC daemon_computer daemon_games daemon_net daemon_store)
