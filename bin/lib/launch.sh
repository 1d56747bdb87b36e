# shellcheck shell=bash
# What the launchers in bin/ share. It keeps to bash 3.2, which macOS has. A launcher sources this file and calls:
#
#   launch MODULE JAR [JVM_FLAG...] -- [ARGUMENT...]
#
# That replaces the shell with Java. In the release archive it runs lib/JAR; in a checkout it runs MODULE/target/JAR, which
# it first builds if that is missing or stale. JAVA_OPTS comes after the launcher's flags, and so overrides them.

MIN_JAVA=17
ROOT=$(CDPATH='' cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
PROGRAM=${0##*/}

# One lock for all launchers, as they share modules: a file that holds the builder's process id. Git Bash has no
# symbolic links, but the launcher of 0.1.0 may have left one, with the id as its target.
BUILD_LOCK=$ROOT/target/launch.lock

# Words that a launcher wants in front of Java's command line.
JAVA_PREFIX=()
JAR=''

say() {
  printf '%s: %s\n' "$PROGRAM" "$1" >&2
}

die() {
  say "$1"
  exit 1
}

# Sets JAVA to the program and JAVA_VERSION to its major version.
find_java() {
  if [ -n "${JAVA_HOME:-}" ]; then
    JAVA=$JAVA_HOME/bin/java
    [ -x "$JAVA" ] || die "JAVA_HOME is $JAVA_HOME, which has no bin/java; point it at a JDK, $MIN_JAVA or later"
  else
    JAVA=$(command -v java) || die "Java is not installed; install JDK $MIN_JAVA or later, or set JAVA_HOME"
  fi
  # Unlike -version, this starts no virtual machine.
  local pattern='version "(1\.)?([0-9]+)'
  [[ $("$JAVA" -fullversion 2>&1) =~ $pattern ]] ||
    die "$JAVA does not run; install JDK $MIN_JAVA or later, or set JAVA_HOME"
  JAVA_VERSION=${BASH_REMATCH[2]}
  [ "$JAVA_VERSION" -ge "$MIN_JAVA" ] ||
    die "$JAVA is Java $JAVA_VERSION; install JDK $MIN_JAVA or later, or set JAVA_HOME"
}

# Adds to INPUTS what a module, and the modules that it depends on, are built from.
collect_inputs() {
  local module=$1 line pattern='<artifactId>waystation-([a-z-]+)<'
  [ -f "$ROOT/$module/pom.xml" ] || return 0
  case " ${INPUTS[*]} " in *" $module/pom.xml "*) return 0 ;; esac
  INPUTS+=("$module/pom.xml" "$module/src/main")
  while read -r line; do
    if [[ $line =~ $pattern ]]; then collect_inputs "${BASH_REMATCH[1]}"; fi
  done <"$ROOT/$module/pom.xml"
}

# Folders count as inputs too: a folder's time is the only trace of a deleted file.
is_fresh() {
  local module=$1 jar=$2 INPUTS=(pom.xml)
  [ -f "$jar" ] || return 1
  collect_inputs "$module"
  [ -z "$(cd "$ROOT" && find "${INPUTS[@]}" -name '.*' -prune -o -newer "$jar" -print 2>/dev/null)" ]
}

is_locked() {
  [ -e "$BUILD_LOCK" ] || [ -L "$BUILD_LOCK" ]
}

lock_holder() {
  readlink "$BUILD_LOCK" || cat "$BUILD_LOCK" 2>/dev/null
}

# A lock that is still empty is being written.
lock_holder_is_dead() {
  local holder
  holder=$(lock_holder) && [ -n "$holder" ] && ! kill -0 "$holder" 2>/dev/null && [ ! -d "/proc/$holder" ] &&
    [ "$(lock_holder)" = "$holder" ]
}

take_build_lock() {
  local jar=$1 announced='' failures=0
  until (set -o noclobber && echo "$$" >"$BUILD_LOCK") 2>/dev/null; do
    { mkdir -p "$ROOT/target" && [ -w "$ROOT/target" ]; } 2>/dev/null ||
      die "cannot build, because $ROOT is not writable"
    # Only one waiter at a time may break the lock, or the second would break the first one's.
    if lock_holder_is_dead && mkdir "$BUILD_LOCK.breaking" 2>/dev/null; then
      if lock_holder_is_dead; then rm -f "$jar" "$BUILD_LOCK"; fi
      rmdir "$BUILD_LOCK.breaking"
    elif is_locked; then
      [ -n "$announced" ] || say "waiting for another build, which holds $BUILD_LOCK"
      announced=yes
      sleep 1
    elif ((++failures > 10)); then
      die "cannot build, because $BUILD_LOCK cannot be written"
    fi
  done
}

# A subshell, for the sake of its trap.
build() (
  module=$1 jar=$2
  take_build_lock "$jar"
  unfinished=''
  trap 'rm -f ${unfinished:+"$jar"} "$BUILD_LOCK"' EXIT
  if is_fresh "$module" "$jar"; then exit 0; fi

  say "building ${jar#"$ROOT"/}"
  unfinished=yes
  # A new file, so that a program that is running keeps the old one.
  rm -f "$jar"
  output=$(cd "$ROOT" && mvn -q -B -pl "$module" -am package \
    -Dmaven.test.skip=true -Danimal.sniffer.skip=true -Denforcer.skip=true </dev/null 2>&1) || {
    printf '%s\n' "$output" >&2
    die "the build failed"
  }
  unfinished=''
)

ensure_built() {
  local module=$1 jar=$2
  # In this order: a JAR that is being written looks fresh, but then the lock is held.
  if is_fresh "$module" "$jar" && ! is_locked; then
    return
  elif command -v mvn >/dev/null; then
    build "$module" "$jar" || exit 1
  elif [ -f "$jar" ]; then
    say "running a JAR that may be out of date, because Maven (mvn) is not installed"
  else
    die "cannot build ${jar#"$ROOT"/}, because Maven (mvn) is not installed"
  fi
}

# Sets JAR to the file that Java is to run, which in a checkout is first brought up to date.
find_jar() {
  local module=$1 name=$2
  # In an ASCII locale, Java cannot open a file whose path has other letters.
  if [ -n "$(printf %s "$ROOT" | LC_ALL=C tr -d ' -~')" ] && [ "$(locale charmap 2>/dev/null)" = ANSI_X3.4-1968 ]; then
    export LC_ALL=C.UTF-8
  fi
  if [ -d "$ROOT/$module" ]; then
    JAR=$ROOT/$module/target/$name
    ensure_built "$module" "$JAR"
  else
    JAR=$ROOT/lib/$name
    [ -f "$JAR" ] || die "$JAR is missing; unpack the whole archive"
  fi
}

launch() {
  local module=$1 name=$2 flags=() extra=()
  local collector='-XX:\+Use(Serial|Parallel|G1|Z|Shenandoah)GC'
  local chosen="${JAVA_OPTS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-}"
  shift 2
  while [ "$1" != -- ]; do
    # Java refuses two collectors, where for other flags the last one wins.
    if ! [[ $1 =~ $collector && $chosen =~ $collector ]]; then flags+=("$1"); fi
    shift
  done
  shift

  [ -n "${JAVA_VERSION:-}" ] || find_java
  [ -n "$JAR" ] || find_jar "$module" "$name"
  read -r -d '' -a extra <<<"${JAVA_OPTS:-}" || true
  # Bash 3.2 takes an empty array for an unset one.
  exec ${JAVA_PREFIX[@]+"${JAVA_PREFIX[@]}"} "$JAVA" ${flags[@]+"${flags[@]}"} ${extra[@]+"${extra[@]}"} -jar "$JAR" "$@"
}
