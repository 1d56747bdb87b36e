# shellcheck shell=bash

# Prints the last value of an option among the arguments, or else that of its variable.
option_value() {
  local flag=$1 value=${!2:-}
  shift 2
  while [ $# -gt 0 ]; do
    case $1 in
      "$flag"=*) value=${1#*=} ;;
      "$flag") value=${2:-} ;;
      --name | --router-id) [ $# -eq 1 ] || shift ;; # Free text, which may look like an option.
    esac
    shift
  done
  printf %s "${value%$'\r'}"
}

# Prints the memory that a TOML file sets. What is not ASCII is dropped, which undoes UTF-16 and a byte order mark.
# A pipe is left alone, because only one reader gets what is in it.
memory_in_file() {
  [ -f "$1" ] && [ -r "$1" ] || return 0
  LC_ALL=C tr -d "\\000\\200-\\377\"'" <"$1" | tr '\r\t' '\n ' | sed -n 's/^ *memory *=\([^#]*\).*/\1/p' | tr -d _+
}

# Prints the memory that serve will use, given its arguments, in MiB and rounded up. It reads sizes as Quantities.java
# does. For one that is missing or wrong it prints the default, so that Java starts and explains the mistake.
memory_mib() {
  local size
  size=$(option_value --memory WAYSTATION_MEMORY "$@")
  [ -n "$size" ] || size=$(memory_in_file "$(option_value --config WAYSTATION_CONFIG "$@")")
  SIZE=$size LC_ALL=C awk 'BEGIN {
    size = tolower(ENVIRON["SIZE"])
    gsub(/[^!-~]+/, " ", size)
    mib = 256
    if (size ~ /^ *[0-9]+(\.[0-9]+)? *(b|[kmgt]i?b?)? *$/) {
      unit = size
      gsub(/[0-9. ]/, "", unit)
      sub(/[a-z].*/, "", size)
      power = unit == "" ? 0 : index("kmgt", substr(unit, 1, 1))
      bytes = size * (unit ~ /^.b$/ ? 1000 : 1024) ^ power
      if (bytes <= 1024 ^ 4) mib = int((bytes + 1048575) / 1048576)
    }
    printf "%d\n", mib
  }'
}
