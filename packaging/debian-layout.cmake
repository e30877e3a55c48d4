# Makes the staged files what Debian expects of a package.
set(main "${CPACK_TEMPORARY_DIRECTORY}/main")
set(share "${main}/usr/share")

# Only the package brings this file: dpkg keeps an operator's edits, and `cmake --install` would not.
configure_file("${CMAKE_CURRENT_LIST_DIR}/main/tictactoed.default" "${main}/etc/default/tictactoed"
               COPYONLY)
file(GLOB pages "${share}/man/man?/*")
execute_process(COMMAND gzip -9 --no-name ${pages} COMMAND_ERROR_IS_FATAL ANY)
file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")

function(finish_package component PACKAGE)
  set(root "${CPACK_TEMPORARY_DIRECTORY}/${component}")
  set(doc "${root}/usr/share/doc/${PACKAGE}")
  configure_file("${CMAKE_CURRENT_LIST_DIR}/copyright" "${doc}/copyright" COPYONLY)
  string(TIMESTAMP DATE "%a, %d %b %Y %H:%M:%S +0000" UTC)
  configure_file("${CMAKE_CURRENT_LIST_DIR}/changelog.in" "${doc}/changelog" @ONLY)
  execute_process(COMMAND gzip -9 --no-name "${doc}/changelog" COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND chmod -R u=rwX,go=rX "${root}"
                  COMMAND_ERROR_IS_FATAL ANY) # whatever the builder's umask
endfunction()

finish_package(main ${CPACK_DEBIAN_MAIN_PACKAGE_NAME})
finish_package(ssh ${CPACK_DEBIAN_SSH_PACKAGE_NAME})
