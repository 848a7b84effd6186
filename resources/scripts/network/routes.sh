# shellcheck shell=sh disable=SC2016
# For each address after the port $1, prints whether it answers there, and the route to it. A refusal is an answer:
# nothing listens yet, but no firewall is in the way.
export LC_ALL=C
port=$1
shift
for address; do
    {
        said=$(timeout 4 bash -c ': <>"/dev/tcp/$0/$1"' "$address" "$port" 2>&1)
        case $?:$said in 0:* | *refused*) answer=answers ;; 127:*) answer=untried ;; *) answer=silent ;; esac
        echo "$address $answer $(ip -o route get "$address" 2>/dev/null)"
    } &
done
wait
