# shellcheck shell=sh
sudo sh -c 'chgrp render /dev/kfd /dev/dri/renderD* && chmod 660 /dev/kfd /dev/dri/renderD*'
