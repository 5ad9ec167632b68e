# shellcheck shell=bash disable=SC2034
# What the scripts in bin/ share: finding a JDK, installing packages and building.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/runnel

fail() {
  echo "runnel: $*" >&2
  exit 2
}

# Installs packages where that needs no password.
apt_install() {
  local as_root=()
  command -v apt-get >/dev/null || return 1
  ((EUID == 0)) || as_root=(sudo -n)
  { "${as_root[@]}" apt-get update -qq && "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"; } >&2 </dev/null
}

find_jdk() {
  local home
  for home in "${JAVA_HOME:-}" /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home "${HOME:-}"/.sdkman/candidates/java/* \
    "$cache/jdk/lib/jvm" on-the-path; do
    [ "$home" != on-the-path ] || home=$(dirname "$(dirname "$(realpath "$(command -v javac)" 2>/dev/null)")")
    if [ -x "$home/bin/javac" ] && grep -qs '^JAVA_VERSION="25' "$home/release"; then
      export JAVA_HOME=$home
      return
    fi
  done
  return 1
}

# Sets JAVA_HOME to a JDK 25, which it installs if there is none.
require_jdk() {
  find_jdk && return
  echo "runnel: no JDK 25 found; trying to install one" >&2
  apt_install openjdk-25-jdk-headless 2>/dev/null ||
    { command -v brew >/dev/null && brew install openjdk@25 >&2; } ||
    { command -v micromamba >/dev/null && micromamba create --yes --quiet --prefix "$cache/jdk" --channel conda-forge openjdk=25 >&2; } ||
    true
  find_jdk || fail "Runnel needs a JDK 25. Install openjdk-25-jdk-headless (apt), java-25-openjdk-devel (dnf), or
Temurin 25 from https://adoptium.net, and set JAVA_HOME if it is not under /usr/lib/jvm."
}

# Whether the file is missing, or older than a source file.
is_stale() {
  [ ! -e "$1" ] || [ -n "$(find "$root"/pom.xml "$root"/shared-records/{pom.xml,src/main} \
    "$root"/functions/*/{pom.xml,src/main} -newer "$1" -print -quit 2>/dev/null)" ]
}

# Runs Maven, and shows its output only if it fails.
quiet_maven() {
  local log
  log=$(mktemp)
  (cd "$root" && ./mvnw --batch-mode "$@") >"$log" 2>&1 </dev/null || {
    tail -n 60 "$log" >&2
    fail "the build failed; its whole output is in $log"
  }
  rm "$log"
}

# Runs a build, after any other that is under way in this checkout.
one_at_a_time() {
  mkdir -p "$root/target"
  (
    if command -v flock >/dev/null; then flock 9; fi
    "$@"
  ) 9>"$root/target/build.lock"
}

# The JVM decodes arguments and file names by the locale, and under C it cannot read Chinese.
use_utf8() {
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in
    '' | C | POSIX) export LC_ALL=C.UTF-8 ;;
  esac
}
