# Adapts the staged files to Debian, which compresses manual pages and whose zsh does not look in
# /usr/share/zsh/site-functions.
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
file(GLOB pages "${share}/man/man?/*")
execute_process(COMMAND gzip -9 --no-name ${pages} COMMAND_ERROR_IS_FATAL ANY)
file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
execute_process(COMMAND chmod -R u=rwX,go=rX "${CPACK_TEMPORARY_DIRECTORY}"
                COMMAND_ERROR_IS_FATAL ANY) # whatever the builder's umask
