add_library(common STATIC flags.c paths.c text.c)
target_include_directories(common PUBLIC .)
target_compile_definitions(common PUBLIC _GNU_SOURCE VERSION="${PROJECT_VERSION}")
