# Sets `answer` to what git prints in SOURCE_DIR, or to nothing if it fails or is not installed.
function(ask_git answer)
  execute_process(COMMAND git --no-optional-locks -C "${SOURCE_DIR}" ${ARGN}
                  OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE
                  RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(output "")
  endif()
  set(${answer} "${output}" PARENT_SCOPE)
endfunction()
