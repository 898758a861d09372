# shellcheck shell=bash
# What dev/servers and .ci/run both need to install programs.

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

fail() {
  say "$@"
  exit 1
}

has() { command -v "$1" >/dev/null; }

from_debian() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  has apt-get || fail "install what Debian calls $*, and run this again."
  if [ "$EUID" != 0 ]; then
    has sudo || fail "have root run: apt-get install $*"
    as_root=(sudo "${as_root[@]}")
  fi
  say "installing $*"
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}
