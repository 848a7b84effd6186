# shellcheck shell=sh
# use_login FOLDER QUOTED_ENGINE: for a push or a pull that takes its login from config.json in that folder, so that
# the host keeps none. With another folder Docker would forget its context.
use_login() {
    LOGIN=$1
    ENDPOINT=$(eval "$2 context inspect --format '{{.Endpoints.docker.Host}}'" 2>/dev/null)
    export LOGIN ENDPOINT
}
