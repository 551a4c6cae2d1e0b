# Bash completion for mapgen, printed by `mapgen completion`.
_mapgen() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words
  case ${COMP_WORDS[1]} in
{{cases}}  esac
  if ((COMP_CWORD == 1)) && [[ $current != -* ]]; then words='{{commands}}'; fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _mapgen mapgen
