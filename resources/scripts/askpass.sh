#!/bin/sh
# ssh's SSH_ASKPASS, on this computer. It passes the prompt to Rockyard through the FIFOs beside it.
printf '%s\0%s\0' "${SSH_ASKPASS_PROMPT-}" "$1" >"${0%/*}/questions"
[ "${SSH_ASKPASS_PROMPT-}" = none ] || exec head -n 1 "${0%/*}/answers"
