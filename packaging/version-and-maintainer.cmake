# Names the package's version and maintainer, from the checkout and from who is building it.

include(${CMAKE_CURRENT_LIST_DIR}/git.cmake)
set(SOURCE_DIR "${CPACK_TICTACTOE_SOURCE_DIR}")

# RELEASE+COMMITS.TIME. The count grows whatever the committers' clocks say; the time orders what
# the count cannot, an amended commit or shallow clones. Files that no commit holds get the
# present time, so that the latest build of them is the newest.
function(find_version version)
  string(TIMESTAMP now "%Y%m%d%H%M%S" UTC)
  set(commits "")
  if(EXISTS "${SOURCE_DIR}/.git") # or git may answer for a repository further up
    ask_git(commits rev-list --count HEAD)
  endif()
  if(NOT commits)
    set(${version} "${CPACK_PACKAGE_VERSION}+0.${now}" PARENT_SCOPE)
    return()
  endif()

  set(ENV{TZ} UTC)
  ask_git(time log -1 --no-show-signature --format=%cd --date=format-local:%Y%m%d%H%M%S)
  ask_git(changes status --porcelain --untracked-files=normal)
  if(changes)
    string(APPEND time "+changed${now}")
  endif()
  set(${version} "${CPACK_PACKAGE_VERSION}+${commits}.${time}" PARENT_SCOPE)
endfunction()

# As Debian's tools read them, DEBEMAIL may hold a name too, and DEBFULLNAME overrides it.
function(find_maintainer maintainer)
  ask_git(name config user.name)
  ask_git(address config user.email)
  if("$ENV{DEBEMAIL}" MATCHES "^(.*[^ ]) *<(.+)>$")
    set(name "${CMAKE_MATCH_1}")
    set(address "${CMAKE_MATCH_2}")
  elseif(NOT "$ENV{DEBEMAIL}" STREQUAL "")
    set(address "$ENV{DEBEMAIL}")
  endif()
  if(NOT "$ENV{DEBFULLNAME}" STREQUAL "")
    set(name "$ENV{DEBFULLNAME}")
  endif()

  if(name STREQUAL "")
    set(name "Unnamed builder")
  endif()
  if(address STREQUAL "")
    set(address "builder@localhost")
  endif()
  set(${maintainer} "${name} <${address}>" PARENT_SCOPE)
endfunction()

find_version(CPACK_DEBIAN_PACKAGE_VERSION)
find_maintainer(CPACK_DEBIAN_PACKAGE_MAINTAINER)
set(CPACK_DEBIAN_SSH_PACKAGE_DEPENDS
    "tictactoe (>= ${CPACK_DEBIAN_PACKAGE_VERSION}), openssh-server (>= 1:9.2)")
