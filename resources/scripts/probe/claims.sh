# shellcheck shell=sh disable=SC2034
# requires: jobs/holder
# A run claims a GPU with an empty folder, /tmp/rockyard-claim_HOLDER_GPU, which all users can see. It counts while its
# holder lives. Sets `claims` to the live ones, and `dead_claims` to the others.
find_claims() {
    claims='' dead_claims='' alive=''
    for claim in /tmp/rockyard-claim_*_*; do
        case $claim in *[!A-Za-z0-9:.#_/-]*) continue ;; esac
        holder=${claim#*_} && holder=${holder%%_*}
        if [ "$holder" = "$alive" ] || holder_lives "$holder"; then
            claims="$claims $claim" alive=$holder
        else
            dead_claims="$dead_claims $claim"
        fi
    done
}
