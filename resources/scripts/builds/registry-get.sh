# shellcheck shell=sh
# Readies `get` for the repository $2 of the registry $1, at the URL `repository`. It uses the user's login from Podman's or
# Docker's file, which like theirs stands in no argument.
case $1 in docker.io) server=https://registry-1.docker.io ;; localhost:* | 127.0.0.1:*) server=http://$1 ;; *) server=https://$1 ;; esac
login=$(cat "${REGISTRY_AUTH_FILE:-$HOME/.config/containers/auth.json}" "$HOME/.docker/config.json" 2>/dev/null | tr -d ' \t\n' |
    sed 's,"https://index.docker.io/v1/","docker.io",; s/}/\n/g' | grep -F "\"$1\":{" | sed -n 's/.*"auth":"\([^"]*\)".*/\1/p' | head -n 1)
authorization=${login:+Basic $login}

get() {
    printf 'header = "Authorization: %s"\n' "$authorization" | curl --config - --silent --show-error --max-time 10 "$@"
}

challenge=$(curl --silent --show-error --max-time 10 --output /dev/null --dump-header - "$server/v2/") || exit
bearer() { echo "$challenge" | grep -i '^www-authenticate: *bearer' | sed -n "s/.*$1=\"\([^\"]*\)\".*/\1/p"; }
if [ -n "$(bearer realm)" ]; then
    authorization=Bearer\ $(get --fail --proto "=https,${server%%:*}" --get --data-urlencode "service=$(bearer service)" \
        --data-urlencode "scope=repository:$2:pull" --url "$(bearer realm)" |
        tr -d ' \n' | sed -n 's/.*"\(access_\)\{0,1\}token":"\([^"]*\)".*/\2/p')
fi
# shellcheck disable=SC2034
repository=$server/v2/$2
