# shellcheck shell=bash

# Prints the last --memory among the arguments in MiB, rounded up. It reads sizes as Quantities.java does. For one that
# is missing or wrong it prints the default, so that Java starts and explains the mistake.
memory_mib() {
  local size=''
  while [ $# -gt 0 ]; do
    case $1 in
      --memory=*) size=${1#*=} ;;
      --memory) size=${2:-} ;;
      --name | --router-id) [ $# -eq 1 ] || shift ;; # Free text, which may look like an option.
    esac
    shift
  done
  SIZE=$size LC_ALL=C awk 'BEGIN {
    size = tolower(ENVIRON["SIZE"])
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
