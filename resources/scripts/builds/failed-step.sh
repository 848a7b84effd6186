# shellcheck shell=sh disable=SC2016
# Runs in the place of a step that has failed, notes each command with its folder and variables before it starts, and
# ends well, so that the builder keeps what is left. builds/failure-shell.sh reads the notes.
# Arguments: how far to go, then the step's shell and its text. `all` runs it, `preamble` only what readies its folder
# and variables, and `none` nothing.
notes=/tmp/rockyard-failure
newline='
'
judge=$(command -v bash || echo sh)
assigned=''

# Each shell of the step gets this. It keeps the status of the command before, and calls no other program.
noting() {
    printf '%s' 'rockyard_at() { set -- "$1" $?; echo "$1" >'$notes'/place; pwd >'$notes'/folder; (export rockyard_at '
    printf '%s' "$assigned" | tr '\n' ' '
    printf '%s\n' '; unset http_proxy https_proxy ftp_proxy all_proxy no_proxy HTTP_PROXY HTTPS_PROXY FTP_PROXY ALL_PROXY \
        NO_PROXY rockyard_at; export -p) >'$notes'/variables; [ -e '$notes'/"$1".runs ] || exit 1; return "$2"; }'
}

# The shell itself tells whether a text ends where a command may. bash complains of an open [[, and still succeeds.
is_whole() {
    complaint=$("$judge" -n -c -- "{ :$newline$1$newline}" 2>&1) && [ -z "$complaint" ]
}

# After a failure, pip has setup.py delete what it has built.
keep_build_folder() {
    [ -e ~/.pydistutils.cfg ] || { echo '[clean]' && printf '%s = /nonexistent\n' build_base build_lib build_temp; } >~/.pydistutils.cfg
}

# note_command COMMAND JOINT REST: adds the command to `noted`, after a call that notes it.
note_command() {
    bare=${1#"${1%%[![:space:]]*}"}
    case $bare in
    '' | '#'*) noted=$noted$1$2 && return ;;
    'sh /opt/rockyard/lib/'*.sh | 'sh /opt/rockyard/lib/'*.sh[[:space:]]*)
        # shellcheck disable=SC2086
        copy=$(mktemp $notes/script.XXXXXX) && (note_text "$(cat ${bare#sh })" && noting && printf '%s\n' "$noted") >"$copy" &&
            noted="$noted sh $copy $2" && return
        ;;
    esac
    case $bare in *'rockyard-tool build-wheel'*) keep_build_folder ;; esac
    # A user's own commands are the arguments of this.
    strict='/opt/rockyard/bin/rockyard-sh '
    number=$(mktemp $notes/XXXXXX)
    case $reach:${bare#'{ '} in
    all:"$strict"*) noted="$noted ${bare%%"$strict"*} sh $notes/step.sh texts ${bare#*"$strict"}$2" && return ;;
    preamble:"$strict"*) noted="$noted ${bare%%"$strict"*} printf '%s\\n' ${bare#*"$strict"} >$number &&" ;;
    all:* | preamble:': '* | preamble:'mkdir -p /src'* | preamble:'cd '* | preamble:'export '* | preamble:name=* | \
        preamble:'. /opt/rockyard/lib/compile.sh'*) : >"$number.runs" ;;
    *) bare=$bare$2$3 && bare=${bare%%&&"$newline"/opt/rockyard/bin/rockyard-tool follow-links*} ;;
    esac
    printf '%s\n' "$bare" | sed '$s/[[:space:]]*$//' >"$number"
    noted="$noted rockyard_at ${number##*/} && $joint_of_note$1$2"
}

# note_text TEXT: sets `noted`. Commands end at && and at the ends of lines.
note_text() {
    rest=$1 open='' noted='' joint_of_note=":$newline"
    assigned="$assigned $(printf '%s\n' "$1" | grep -o -E '(^|[ ;&(])[A-Za-z_][A-Za-z0-9_]*=' | tr -d ' ;&(=')"
    while [ -n "$rest" ]; do
        piece=${rest%%"$newline"*}
        piece=${piece%%&&*}
        rest=${rest#"$piece"}
        case $rest in '&&'*) joint='&&' ;; ?*) joint=$newline ;; *) joint='' ;; esac
        rest=${rest#"$joint"}
        if [ -z "$rest" ] || is_whole "$open$piece"; then
            note_command "$open$piece" "$joint" "$rest"
            # Within a chain, a note must not start a command of its own.
            case $open$piece in *[![:space:]]*) [ "$joint" = '&&' ] && joint_of_note='' || joint_of_note=":$newline" ;; esac
            open=''
        else
            open=$open$piece$joint
        fi
    done
}

# A step may have put a secret into a file that it would have deleted later. The pieces are those that a log blanks out.
secret_pieces() {
    {
        for file in /run/rockyard-secrets/*; do
            [ ! -f "$file" ] || { cat "$file" && echo; }
        done | sed 'p; s/^[^:]*://'
        env | sed -n 's|^[a-zA-Z]*_[pP][rR][oO][xX][yY]=[^@]*://[^:@]*:\(.*\)@.*|\1|p'
    } | sed 's/^[[:space:]]*//; s/[[:space:]]*$//' | grep '......' | while IFS= read -r piece; do
        printf '%s\n' "$piece"
        # In base64 it has three forms, by what stands before it, and may be wrapped.
        for before in ... .... .....; do
            printf %s "$before$piece" | base64 | tr -d '\n' | sed 's/^.\{8\}//; s/....$//' | fold -w 12 | grep '.\{8\}'
        done
        printf '%s\n' "$piece" | sed "s/[\"\$\`\\\\]/\\\\&/g"
    done
}

files_with_secrets() {
    find / -xdev -type f -cnewer $notes/start -exec grep -l -s -F -f /dev/shm/pieces {} + 2>/dev/null | while IFS= read -r file; do
        cut -d' ' -f5 /proc/self/mountinfo | grep -q -x -F "$file" || printf '%s\n' "$file"
    done
}

blank_secrets() {
    export LC_ALL=C
    secret_pieces >/dev/shm/pieces || return
    [ -s /dev/shm/pieces ] || return 0
    # As long as the secret, so that a binary keeps its layout.
    while IFS= read -r piece; do
        printf 's/%s/%s/g\n' "$(printf '%s\n' "$piece" | sed 's/[][\/.*^$]/\\&/g')" "$(printf '%s\n' "$piece" | sed 's/./*/g')"
    done </dev/shm/pieces >/dev/shm/blanks
    files_with_secrets | while IFS= read -r file; do
        sed -i -f /dev/shm/blanks "$file" || rm -f "$file"
    done
    [ -z "$(files_with_secrets)" ] || { echo "error: a secret could not be taken out of the step's files, so nothing is kept" && return 1; }
}

# Patches are applied before a source is prepared, so what that has made can't be patched.
list_sources() {
    cat /opt/rockyard/lib/*.patch /patch-* | sed -n 's|^+++ b/\([^	]*\).*|\1|p' >$notes/patched
    git -C /src -c safe.directory=/src -c core.quotePath=false ls-files --others | grep -v -x -F -f $notes/patched | sed 's|^|/src/|' >$notes/made
    find /src -name .git -prune -o -type f -print | grep -v -x -F -f $notes/made
}

reach=$1
shift
if [ "$reach" = texts ]; then
    reach=all
    for text; do
        shift
        note_text "$text"
        set -- "$@" "$(noting)$newline$noted"
    done
    exec /opt/rockyard/bin/rockyard-sh "$@"
fi

touch -d "@$(($(date +%s) - 2))" $notes/start
list_sources >$notes/sources 2>/dev/null
left=$#
for word; do
    shift
    [ $((left -= 1)) -gt 0 ] || { note_text "$word" && word=$(noting)$newline$noted; }
    set -- "$@" "$word"
done
"$@"
status=$?
# So that the user can also upload files there, as themselves.
find /src -name .git -prune -o -type d -exec chmod a+rwx {} + 2>/dev/null
[ "$reach" != all ] || echo $status >$notes/status
blank_secrets
