# shellcheck shell=sh
# Exports the proxy settings that the user has in a terminal on this host, in both cases, since programs read one or the
# other. A value with a password goes into no argument list.
proxy_names=''

take_proxies() {
    # A shell's start can take seconds, so it is asked only if its files speak of a proxy.
    settings=$(
        if grep -q -s -i proxy "$HOME"/.profile "$HOME"/.bash_profile "$HOME"/.bashrc "$HOME"/.zshrc "$HOME"/.zprofile \
            "$HOME"/.config/fish/config.fish /etc/profile /etc/profile.d/*.sh /etc/bash.bashrc /etc/bashrc; then
            setsid timeout -s KILL 10 "${SHELL:-sh}" -l -i -c 'echo; env; echo @@ end' </dev/null 2>/dev/null | sed '/^@@ end/q'
        fi
        env
    )
    for pair in http_proxy:HTTP_PROXY https_proxy:HTTPS_PROXY ftp_proxy:FTP_PROXY all_proxy:ALL_PROXY no_proxy:NO_PROXY; do
        case $settings in *"${pair%:*}="* | *"${pair#*:}="*) ;; *) continue ;; esac
        value=$(for name in "${pair%:*}" "${pair#*:}"; do printf '%s\n' "$settings" | sed -n "s/^$name=\(.\)/\1/p"; done | head -n 1)
        [ -n "$value" ] || continue
        export "${pair%:*}=$value" "${pair#*:}=$value"
        proxy_names="$proxy_names ${pair%:*} ${pair#*:}"
    done
    unset settings value
}

proxy_has_password() {
    case ${http_proxy-}${https_proxy-}${ftp_proxy-}${all_proxy-} in *@*) ;; *) return 1 ;; esac
}

# with_proxies FLAG COMMAND...: runs an engine's `build` or `run`. FLAG passes on a variable by its name, and is empty for
# an engine that does so unasked. Builders keep these names out of an image and its cache keys.
with_proxies() {
    if [ -z "$proxy_names" ]; then shift && "$@"; else (pass_proxies "$@"); fi
}

pass_proxies() {
    flag=$1 kept='' placed=''
    shift
    case " $1 $2 $3 $4 " in *' sudo '*)
        # sudo would log the values of variables that are kept by name. So all are kept, and the others go first.
        for name in $(env | sed -n 's/^\([A-Za-z_][A-Za-z0-9_]*\)=.*/\1/p'); do
            case " PATH $proxy_names " in *" $name "*) ;; *) unset "$name" ;; esac
        done
        for word; do case $word in /*) break ;; esac; done
        sudo -n -E "$word" --version >/dev/null 2>&1 </dev/null && kept=-E || kept=refused
        ;;
    esac
    if [ "$kept" = refused ] && { [ -z "$flag" ] || proxy_has_password; }; then
        echo "WARNING: sudo drops your proxy settings. An administrator can allow them with SETENV: in your sudoers line." >&2
        placed=never
    fi
    for word; do
        shift
        set -- "$@" "$word"
        case $placed:$word in
        :sudo) [ "$kept" = refused ] || set -- "$@" "$kept" ;;
        :build | :run)
            placed=yes
            for name in ${flag:+$proxy_names}; do
                [ "$kept" != refused ] || name=$name=$(printenv "$name")
                set -- "$@" "$flag=$name"
            done
            ;;
        esac
    done
    exec "$@"
}

take_proxies
