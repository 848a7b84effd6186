# shellcheck shell=sh
# Takes a private source that was fetched before the build.
rm -rf /src && mv /fetched /src
