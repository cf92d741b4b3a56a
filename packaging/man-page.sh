#!/bin/sh
# Usage: man-page.sh PENDULATE. Writes the man page from the command's own help.
set -eu
escape() { sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\\&&/"; }
cat <<END
.TH PENDULATE 1 "" "$("$1" --version)"
.SH NAME
pendulate \\- turn a short preset into a physically exact film or print
.SH SYNOPSIS
.B pendulate
.I COMMAND
[\\fIARGUMENT\\fR]...
.SH DESCRIPTION
A PRESET is a YAML file, the name of a built\\-in, a file that Pendulate rendered, or \\- for standard input.
.B pendulate help keys
explains every key of one.
.SH COMMANDS
END
for command in $("$1" help | awk '/^PRESET/ { exit } $1 == "pendulate" { print $2 }'); do
    "$1" help "$command" | escape | awk '
        NR == 1 { print ".SS \"" $0 "\"" }
        NR == 2 { sub(/^ +/, ""); print }
        NR > 4 { sub(/^ +/, ""); split($0, parts, /  +/); print ".TP\n.B " parts[1] "\n\\&" parts[2] }'
done
cat <<END
.SH "EXIT STATUS"
0 when done, 1 when the run failed, and 2 for bad usage or a bad preset.
END
