#!/bin/sh
# Prints the C source of the built-ins' table, for the preset files given.
set -eu
echo '#include "preset/builtins.h"'
echo 'const pend_builtin pend_builtins[] = {'
for file; do
    echo "{\"$(basename "$file" .yaml)\", (const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '};'
echo "const size_t pend_builtins_length = $#;"
