# shellcheck shell=sh disable=SC2154
# By the files, since usermod doesn't know accounts from a directory service.
sudo touch /etc/subuid /etc/subgid &&
    awk -F: -v user="$user" 'BEGIN { first = 100000 } $2 + $3 > first { first = $2 + $3 } END { print user ":" first ":65536" }' /etc/subuid /etc/subgid |
    sudo tee -a /etc/subuid /etc/subgid
