format: 1
name: script
role: kind
description: Your own commands, in a stage of their own. What they leave in /out is copied into the image.
verified: stand-in
verifiedNote: On all three builders.

options:
  build:
    type: list
    help: Shell commands. They start in the source folder, if there is one. What they put in /out is copied to / in the image.
  install: {type: list, help: Shell commands that run in the image once the files are there}

build:
  - /opt/rockyard/bin/rockyard-sh {{option.build}}

variants:
  - when: {option.build: ""}
    refuse:
      problem: "{{name}} has no commands."
      advice: Give them in its option 'build', as in 'make install DESTDIR=/out'.
  - unless: {option.install: ""}
    install:
      - /opt/rockyard/bin/rockyard-sh {{option.install}}
