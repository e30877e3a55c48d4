find_package(Intl REQUIRED) # part of the C library on Linux

add_library(common STATIC flags.c paths.c system.c text.c)
target_include_directories(common PUBLIC .)
target_link_libraries(common PUBLIC Intl::Intl)
# FreeBSD declares everything unless a standard is asked for.
target_compile_definitions(common PUBLIC _GNU_SOURCE _DARWIN_C_SOURCE VERSION="${PROJECT_VERSION}")

# A library of its own, so that a new commit relinks only the programs that name it.
add_custom_target(write_version BYPRODUCTS version.c VERBATIM
                  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR}
                          -P ${CMAKE_CURRENT_SOURCE_DIR}/write-version.cmake)
add_library(version STATIC version.c)
add_dependencies(version write_version)
target_link_libraries(version PUBLIC common)
