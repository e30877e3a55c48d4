#compdef tictactoe

_arguments \
  '--connect=[the daemon to use]:address:_hosts' \
  '--first=[who plays X]:player:(me computer opponent random)' \
  '--level=[how well the computer plays]:level:(easy classic hard master 1 2 3 4 5 6 7 8 9 10 11 12)' \
  '--board=[size of the board]:N, WxH, gomoku or renju:(gomoku renju)' \
  '--in-a-row=[marks in a line that win]:number:' \
  '--exact[a longer line does not win]' \
  '--opening=[cells to start after, or a balanced start]:cells:(fair)' \
  '--clock=[minutes each, plus seconds a move]:M+S:' \
  '--private[let in only those who have the code]' \
  '--seed=[make random choices repeatable]:number:' \
  '--name=[the name that others see]:name:' \
  '--no-bell[do not ring]' \
  '--game=[which game of a record to take]:number:' \
  '--defend[puzzles in which you must not lose]' \
  '--win-in=[puzzles that are won in so many moves]:number:' \
  '--json[print JSON]' \
  '--plain[use line mode]' \
  '--brief[use line mode, with the board only when asked]' \
  '--flip[draw row 1 at the bottom]' \
  '--ascii[draw with ASCII only]' \
  '--language=[the language, whatever the locale says]:language:(en zh_CN)' \
  '(- :)--help[list the commands and flags]' \
  '(- :)--version[print the version]' \
  '1:command:((
    play\:"play the computer"
    host\:"open a game for a person"
    together\:"two people at this keyboard"
    join\:"join a hosted game"
    watch\:"follow a game"
    resume\:"go back to a game"
    history\:"list your games and rounds"
    review\:"review a round or a record"
    analyze\:"try out moves, and see the three best"
    practice\:"solve puzzles, or the mistakes of a round"
    export\:"print a round as SGF"
    list\:"list the games"
    remove\:"end and delete a game"
    visit\:"what sshd runs for a visitor"
    status\:"print figures of the daemon"))' \
  '2::game id or code, round or file:_files'
