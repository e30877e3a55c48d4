# shellcheck shell=bash
_tictactoed() {
  local current=$2 previous=$3 words
  # Bash splits --sync=full at the sign.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  case $previous in
  --sync) words='normal full' ;;
  --log-level) words='debug info warn error' ;;
  --state-dir) compopt -o dirnames ;;
  --listen | --max-* | --keep-games | --idle-timeout | --claim-after | --stall-after | \
    --gateway | --think-ms | --threads | --exit-when-idle) words= ;;
  *)
    words='--listen --state-dir --in-memory --sync --max-connections --max-per-peer --max-games
      --keep-games --idle-timeout --claim-after --stall-after --gateway --think-ms --threads
      --exit-when-idle --log-level --help --version'
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -F _tictactoed tictactoed
