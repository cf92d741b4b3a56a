#!/bin/sh
# Usage: fetch-arm64.sh FOLDER
# Unpacks the ARM64 libraries of packages.txt into FOLDER/root. It keeps package lists of its own,
# so the system's architectures stay as they are.
set -eu
packages=$(awk '$1 == "fetch" { print $2 }' "$(dirname "$0")/packages.txt")
[ ! -d "$1/root" ] || exit 0
mkdir -p "$1/apt/lists/partial"
cd "$1/apt"
: >status
apt="apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::Lists=$PWD/lists
    -o Dir::State::Status=$PWD/status -o Dir::Cache=$PWD -o APT::Sandbox::User=$(id -un)"
$apt update || true
$apt download $packages || { echo "The system's package sources must offer arm64." >&2; exit 1; }
for package in ./*.deb; do dpkg-deb -x "$package" root; done
mv root ..
