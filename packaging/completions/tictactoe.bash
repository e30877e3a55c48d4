# shellcheck shell=bash
_tictactoe() {
  local current=$2 previous=$3 words
  # Bash splits --level=easy at the sign.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  local typed=" ${COMP_WORDS[*]:1:COMP_CWORD-1} "
  case $previous in
  --first) words='me computer opponent random' ;;
  --level) words='easy classic hard master 1 2 3 4 5 6 7 8 9 10 11 12' ;;
  --language) words='en zh_CN' ;;
  --board) words='gomoku renju' ;;
  --opening) words='fair' ;;
  --connect | --in-a-row | --clock | --game | --win-in | --seed | --name) words= ;;
  *)
    if [[ $typed =~ \ (review|analyze|practice)\  && $current != -* ]]; then
      compopt -o filenames 2>/dev/null
      mapfile -t COMPREPLY < <(compgen -f -- "$current")
      return
    fi
    words='--connect --first --level --board --in-a-row --opening --seed --name --plain --ascii
      --exact --clock --private --no-bell --game --win-in --defend --json --flip --brief --language --help --version'
    local commands='play host together join watch resume history review export'
    commands+=' analyze practice list status remove visit'
    [[ $typed =~ \ (${commands// /|})\  ]] || words+=" $commands"
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -F _tictactoe tictactoe
