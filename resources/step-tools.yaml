# The packages that Rockyard's own steps need, in the form of an entry's `packages`.
git:
  - unless: command -v git && test -d /etc/ssl/certs
    install: [git, ca-certificates]
archives:
  - unless: command -v xz && command -v bzip2
    install: [xz-utils, bzip2]
pip:
  - unless: python3 -c "import pip"
    install: [python3-pip]
