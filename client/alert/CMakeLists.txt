add_library(client_alert STATIC alert.c)
target_include_directories(client_alert PUBLIC .)
target_link_libraries(client_alert PUBLIC client_model)
