# shellcheck shell=sh
# unpack ARCHIVE: leaves its files in /src, without a folder that holds them all.
rm -rf /src && mkdir /unpacked && tar -xf "$1" -C /unpacked --no-same-owner || exit
set -- /unpacked/*
if [ $# -eq 1 ] && [ -d "$1" ]; then mv "$1" /src; else mv /unpacked /src; fi
