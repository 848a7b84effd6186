# shellcheck shell=sh
# Prints the PATH that the user has in a terminal.
exec "${SHELL:-sh}" -l -i -c 'echo; echo @@ path; printenv PATH' </dev/null
