# shellcheck shell=sh disable=SC2154
echo "$rule" | sudo EDITOR='tee -a' visudo
