#!/bin/sh
# Usage: packages.sh check|install JOB...
# `check` names the libraries that a job lacks; `install` installs its missing packages.
set -eu
list=$(dirname "$0")/packages.txt
action=$1
shift

rows() {
    for job; do awk -v job="$job" '$1 == job { print $2, $3 }' "$list"; done
}

# A library counts wherever pkg-config finds it, and a program wherever the shell does.
is_present() {
    if [ -n "$2" ]; then
        "${PKG_CONFIG:-pkg-config}" --exists "$2" 2>/dev/null
    elif [ "$action" = check ] && [ "$1" != pkg-config ]; then
        true
    elif command -v "$1" >/dev/null; then
        true
    elif command -v dpkg-query >/dev/null; then
        dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed'
    else
        [ "$1" != pkg-config ]
    fi
}

missing=$(rows "$@" | while read -r package module; do
    is_present "$package" "$module" || printf ' %s' "$package"
done)
[ -n "$missing" ] || exit 0

if [ "$action" = check ] || ! command -v apt-get >/dev/null; then
    echo "Missing packages, by their Debian and Ubuntu names:$missing" >&2
    echo "Install them; on those systems, 'make demo' and 'make test' do it for you." >&2
    exit 1
fi

as_root=
if [ "$(id -u)" != 0 ]; then
    as_root=sudo
    command -v sudo >/dev/null || { echo "As root, run: apt-get install$missing" >&2; exit 1; }
fi
echo "Installing:$missing" >&2
apt="$as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300"
# One unreachable source fails the update, though the others may hold all that is needed.
$apt update || true
$apt install -y --no-install-recommends $missing >/dev/null
