# shellcheck shell=sh disable=SC2154
sudo mkdir -p /etc/systemd/logind.conf.d &&
    printf '[Login]\nKillExcludeUsers=root %s\n' "$user" | sudo tee -a /etc/systemd/logind.conf.d/keep-builds.conf &&
    sudo systemctl restart systemd-logind
