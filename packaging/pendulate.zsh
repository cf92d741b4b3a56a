#compdef pendulate
# Completes from the command's own help, so it never falls behind.
if ((CURRENT == 2)); then
    compadd -- $($words[1] help | awk '/^PRESET/ { exit } $1 == "pendulate" { print $2 }')
elif [[ $PREFIX == -* ]]; then
    compadd -- $($words[1] help $words[2] 2>/dev/null | grep -oE '^  (-[-a-z]+, )?--[-a-z]+' | tr -d ,)
else
    [[ $words[CURRENT-1] == -* ]] || compadd -- $($words[1] list | cut -d ' ' -f 1)
    _files
fi
