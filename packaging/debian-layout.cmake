# Makes the staged files what Debian expects of a package.
set(root "${CPACK_TEMPORARY_DIRECTORY}")
set(share "${root}/usr/share")
set(doc "${share}/doc/${CPACK_PACKAGE_NAME}")

# Only the package brings this file: dpkg keeps an operator's edits, and `cmake --install` would not.
configure_file("${CMAKE_CURRENT_LIST_DIR}/tictactoed.default" "${root}/etc/default/tictactoed"
               COPYONLY)

configure_file("${CMAKE_CURRENT_LIST_DIR}/copyright" "${doc}/copyright" COPYONLY)
string(TIMESTAMP DATE "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file("${CMAKE_CURRENT_LIST_DIR}/changelog.in" "${doc}/changelog" @ONLY)

file(GLOB pages "${share}/man/man?/*")
execute_process(COMMAND gzip -9 --no-name ${pages} "${doc}/changelog" COMMAND_ERROR_IS_FATAL ANY)
file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
execute_process(COMMAND chmod -R u=rwX,go=rX "${root}"
                COMMAND_ERROR_IS_FATAL ANY) # whatever the builder's umask
