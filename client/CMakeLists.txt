pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.11)
pkg_check_modules(NCURSESW REQUIRED IMPORTED_TARGET ncursesw)
# Where GNU libiconv is installed, as is common on FreeBSD, its header hides the C library's.
find_library(SEPARATE_ICONV iconv)
if(SEPARATE_ICONV AND NOT DEFINED Iconv_IS_BUILT_IN)
  set(Iconv_IS_BUILT_IN OFF)
endif()
find_package(Iconv REQUIRED)

# All but main.c, so that the tests can link it. tests/e2e/test_layout.py checks which folder
# includes which.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_compile_definitions(WITH_VISITS)
else()
  list(FILTER sources EXCLUDE REGEX "/client/ssh/")
endif()
add_library(client STATIC ${sources})
file(RELATIVE_PATH locale_dir ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LOCALEDIR})
target_compile_definitions(client PUBLIC NCURSES_WIDECHAR=1 PRIVATE LOCALE_DIR="${locale_dir}")
target_include_directories(client PUBLIC .)
target_link_libraries(client PUBLIC proto version PkgConfig::LIBEVENT PkgConfig::JANSSON
                                    PkgConfig::NCURSESW Iconv::Iconv m)

add_subdirectory(text/po)

add_executable(tictactoe main.c)
target_link_libraries(tictactoe PRIVATE client)
add_dependencies(tictactoe translations)
install(TARGETS tictactoe DESTINATION ${CMAKE_INSTALL_BINDIR})
