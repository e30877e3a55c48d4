#compdef tictactoed

_arguments \
  '*--listen=[where to listen]:address:' \
  '(--in-memory)--state-dir=[where to keep the games]:directory:_directories' \
  '(--state-dir)--in-memory[keep no game after exit]' \
  '--sync=[full also survives a power cut]:mode:(normal full)' \
  '--max-connections=[connections at once]:number:' \
  '--max-per-peer=[connections of one uid or address]:number:' \
  '--max-games=[stored games]:number:' \
  '--keep-games=[how long an untouched game stays]:seconds:' \
  '--idle-timeout=[how long a silent connection stays]:seconds:' \
  '--claim-after=[absence that forfeits a game]:seconds:' \
  '--stall-after=[time on the move that forfeits a game]:seconds:' \
  '*--gateway=[a user who speaks for visitors]:user:_users' \
  '--think-ms=[the longest search]:milliseconds:' \
  '--threads=[search threads]:number:' \
  '--exit-when-idle=[exit after so long unused]:seconds:' \
  '--log-level=[how much to log]:level:(debug info warn error)' \
  '(-)--help[list the flags]' \
  '(-)--version[print the version]'
