# CPack runs this for each generator, each time it makes a package, so that a build directory never
# holds an old version.
if(CPACK_GENERATOR STREQUAL DEB)
  include(${CMAKE_CURRENT_LIST_DIR}/version-and-maintainer.cmake)
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian-layout.cmake)
elseif(CPACK_INSTALL_CMAKE_PROJECTS) # a binary archive, not the source
  # Keeps the configured prefix, or the unit would name the daemon in CPack's staging directory.
  set(CPACK_SET_DESTDIR ON)
endif()
