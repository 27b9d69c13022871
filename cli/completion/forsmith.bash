# shellcheck shell=bash
# The program lists its own completions. Where it has none, file names are offered.
_forsmith() {
  mapfile -t COMPREPLY < <("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
  [[ ${COMPREPLY[0]-} != :files ]] || COMPREPLY=()
}
complete -o default -F _forsmith forsmith
