# Completion for tavli. Commands and options are read from its help, so they cannot go stale.
# shellcheck shell=bash

_tavli() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local program=${COMP_WORDS[0]} command=${COMP_WORDS[1]} words=
  if ((COMP_CWORD == 1)); then
    words="--help --version $("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
  elif [[ $current == -* ]]; then
    words=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(-h,\)\?\(--[a-z-]*\).*/\2/p')
  else
    case $previous in
      --game | moves | rate | rollout | play | train | selfplay) words="portes plakoto fevga" ;;
      --level) words="beginner casual strong expert" ;;
      --numbering) words="own mine" ;;
      --on-fault) words="stop forfeit" ;;
      --opening) words="reroll shared" ;;
      --targets) words="sampled averaged searched" ;;
      --ply) words="0 1 2 3 4" ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _tavli tavli
