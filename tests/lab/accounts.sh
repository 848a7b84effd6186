# shellcheck shell=bash disable=SC2154
# A lab host's users, and the second sshd that takes passwords and codes.

# add_user NAME UID SHELL GROUPS
add_user() {
    sed -i "/^$1:/d" /etc/{passwd,shadow,group,gshadow}
    groupadd -o -g "$2" "$1"
    useradd -o -m -l -u "$2" -g "$2" -s "$3" -G "$4" -p '*' "$1"
    install -d -m 700 -o "$2" -g "$2" "/home/$1/.ssh"
    cat "$state"/client/{key,locked-key}.pub >"/home/$1/.ssh/authorized_keys"
    # Greetings from start-up files are common, and must not end up in any command's output.
    mkdir -p "/home/$1/.config/fish"
    echo "echo Welcome to $name" | tee "/home/$1"/{.bashrc,.tcshrc,.zshenv,.config/fish/config.fish} >/dev/null
    chown -R "$2:$2" "/home/$1"
}

add_users() {
    sed -i '/^render:/d' /etc/{group,gshadow}
    groupadd -o -g "$LAB_RENDER_GID" render
    groupadd -f docker
    add_user "$LAB_USER" "$LAB_UID" /bin/bash render,docker
    add_user outsider $((LAB_UID + 1)) /bin/bash users
    add_user fish $((LAB_UID + 2)) /usr/bin/fish users
    add_user tcsh $((LAB_UID + 3)) /usr/bin/tcsh users
    add_user zsh $((LAB_UID + 4)) /usr/bin/zsh users
    add_user switcher $((LAB_UID + 7)) /bin/bash users
    echo 'exec zsh' >>/home/switcher/.bashrc
    add_user homeless $((LAB_UID + 8)) /bin/bash docker
    chmod a-w /home/homeless
    add_user toor 0 /bin/sh users
    add_user sudoer $((LAB_UID + 5)) /bin/bash users
    echo 'sudoer ALL=(root) NOPASSWD: /usr/bin/docker, /usr/bin/podman' >/etc/sudoers
    add_user proxied $((LAB_UID + 9)) /bin/bash docker
    echo 'proxied ALL=(root) NOPASSWD:SETENV: /usr/bin/docker' >>/etc/sudoers
    # As people write it: after the line that ends Debian's .bashrc for all but a terminal.
    printf '%s\n' 'case $- in *i*) ;; *) return ;; esac' "export https_proxy='$LAB_PROXY'" >>/home/proxied/.bashrc
    echo "$LAB_USER:200000:65536" | tee /etc/subuid >/etc/subgid
    cp -r "$state/client" "/home/$LAB_USER/lab"
    chown -R "$LAB_UID:$LAB_UID" "/home/$LAB_USER/lab"
}

# Only the user rootless has Docker here. The daemon starts when a test runs ~/bin/start-docker.
hide_docker() {
    local home=/home/rootless
    add_user rootless $((LAB_UID + 6)) /bin/bash render
    echo rootless:300000:65536 | tee -a /etc/subuid >>/etc/subgid
    mkdir "$home/bin"
    ln -s /opt/engines/docker "$home/bin"
    install -d /opt/engines
    mv /usr/bin/docker /opt/engines
    install -m 755 "$state/scripts/start-rootless-docker" "$home/bin/start-docker"
    echo "export DOCKER_HOST=unix://$home/run/docker.sock" >>"$home/.bashrc"
}

# Only the profile of the user zsh leads to this engine.
hide_podman() {
    mkdir -p /opt/engines/bin
    mv /usr/bin/podman /opt/engines/bin
    # shellcheck disable=SC2016 # zsh expands it.
    echo 'PATH=$PATH:/opt/engines/bin' >/home/zsh/.zprofile
}

# Each test suite has users of its own, since a code works only once and an installed key stays.
start_guarded_sshd() {
    local user uid=$((LAB_UID + 10))
    for user in typist newcomer key-and-code password-and-code visitor evicted; do
        add_user "$user" $((uid++)) /bin/bash users
        echo "$user:$LAB_PASSWORD" | chpasswd -c SHA512
        [[ $user = key-and-code || $user = evicted ]] || rm -r "/home/$user/.ssh"
        echo "HOTP $user - $LAB_CODE_SECRET" >>/etc/users.oath
    done
    cat >/etc/pam.d/sshd <<'TEXT'
auth [success=1 default=ignore] pam_succeed_if.so quiet user = key-and-code
auth requisite pam_unix.so nodelay
auth [success=1 default=ignore] pam_succeed_if.so quiet user in typist:newcomer
auth requisite pam_oath.so usersfile=/etc/users.oath window=20
auth required pam_permit.so
account sufficient pam_succeed_if.so quiet user != evicted
account optional pam_echo.so Access denied: you have no active jobs on this node
account required pam_deny.so
session required pam_permit.so
TEXT
    cat >/etc/ssh/guarded_config <<TEXT
ListenAddress 127.0.0.1:$LAB_GUARDED_PORT
PidFile none
UsePAM yes
LogLevel VERBOSE
Match User key-and-code
  AuthenticationMethods publickey,keyboard-interactive
Match User password-and-code,visitor
  PasswordAuthentication no
TEXT
    # Tests count the attempts in this log.
    /usr/sbin/sshd -D -e -f /etc/ssh/guarded_config -h "$host/key" 2>/var/log/guarded.log &
    wait_for 10 ssh-keyscan -p "$LAB_GUARDED_PORT" 127.0.0.1 >/dev/null 2>&1
}
