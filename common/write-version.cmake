# Writes version.c in the current directory. It runs in every build, and touches the file only when
# the commit has changed.
include(${CMAKE_CURRENT_LIST_DIR}/../packaging/git.cmake)

if(EXISTS "${SOURCE_DIR}/.git") # or git may answer for a repository further up
  ask_git(commit rev-parse --short HEAD)
endif()
if(NOT "${commit}" STREQUAL "")
  ask_git(changes status --porcelain --untracked-files=no)
  if(changes)
    string(APPEND commit -dirty)
  endif()
  set(suffix " (${commit})")
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/version.c.in version.c @ONLY)
