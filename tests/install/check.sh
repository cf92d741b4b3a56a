#!/bin/bash
# Usage: check.sh PREFIX. Uses an installed Pendulate as a stranger would, away from the source.
set -euo pipefail
prefix=$1
examples=$(realpath "$(dirname "$0")/../../examples")
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
trap 'echo "test-install: failed at line $LINENO" >&2' ERR
export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$prefix/lib/pkgconfig LD_LIBRARY_PATH=$prefix/lib
read -ra shared <<<"$(pkg-config --cflags --libs pendulate)"
read -ra static <<<"$(pkg-config --cflags --libs --static pendulate)"

cc -std=c11 -Wall -Wextra -Werror "$examples/render.c" "${shared[@]}" -o render
./render by-library.gif 2>/dev/null
pendulate render double-pendulum --size 320x320 --quiet -o by-command.gif
cmp by-library.gif by-command.gif
cc -std=c11 -Wall -Wextra -Werror "$examples/forces.c" "${static[@]/-lpendulate/-l:libpendulate.a}" -o forces
test "$(LD_LIBRARY_PATH='' ./forces)" = -0.416146837

cc -std=c11 -Wall -Wextra -Werror "$examples/paint.c" "${shared[@]}" -o paint
./paint | grep '#' >/dev/null

nm -D --defined-only "$prefix/lib/libpendulate.so" | cut -d ' ' -f 3 >exported
test -z "$(grep -vxFf exported "$examples/../tests/compatibility/symbols.txt")"
for symbol in $(cat exported); do
    grep -q "$symbol(" "$prefix/include/pendulate.h"
done
grep -q '^\.B \\-\\-shard I/N$' "$prefix/share/man/man1/pendulate.1"
python3 -c 'import json, sys
keys = json.load(open(sys.argv[1]))["properties"]
assert "chalkboard" in keys["look"]["properties"]["theme"]["examples"]
assert "length" in keys["system"]["anyOf"][0]["properties"]["links"]["items"]["properties"]
' "$prefix/share/pendulate/preset.schema.json"

source "$prefix/share/bash-completion/completions/pendulate"
completes() { COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMPREPLY=(); _pendulate; echo "${COMPREPLY[*]}"; }
test "$(completes pendulate ren)" = render
test "$(completes pendulate render --max)" = --max-size
test "$(completes pendulate render tablec)" = tablecloth
echo "test-install: passed"
