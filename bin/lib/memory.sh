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

# Prints the memory that serve will use, given its arguments, in MiB and rounded up. The JAR reads the size and the file, so
# that they have one parser. For a size that is missing or wrong this prints the default, and serve explains the mistake.
memory_mib() {
  local size file mib=''
  size=$(option_value --memory WAYSTATION_MEMORY "$@")
  file=$(option_value --config WAYSTATION_CONFIG "$@")
  [ -f "$file" ] || file='' # A pipe is left alone, because only one reader gets what is in it.
  if [ -n "$size$file" ]; then
    # The user's flags are for the router, and may open a debugger's port or choose another collector.
    mib=$(
      unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
      "$JAVA" -Xlog:disable -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp "$JAR" \
        dev.waystation.cli.config.MemorySetting "$size" "$file" </dev/null 2>/dev/null
    ) || mib=''
  fi
  printf '%s\n' "${mib:-256}"
}
