#!/bin/sh
# ssh's SSH_ASKPASS, on this computer. It passes the prompt to Rockyard through the FIFOs beside it.
printf '%s\0%s\0' "${SSH_ASKPASS_PROMPT-}" "$1" >"${0%/*}/questions"
[ "${SSH_ASKPASS_PROMPT-}" != none ] || exit 0
# Left without an answer, ssh would try an empty password, and that counts towards locking the account. So it ends too.
IFS= read -r answer <"${0%/*}/answers" || kill -s TERM 0
printf '%s\n' "$answer"
