# shellcheck shell=sh
mkdir -p ~/.config/containers &&
    printf '[storage]\ndriver = "overlay"\ngraphroot = "/var/tmp/%s/containers"\n' "$USER" >>~/.config/containers/storage.conf
