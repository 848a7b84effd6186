format: 1
name: python-git
role: kind
description: A Python package, built from its source into a wheel and installed.
docs: https://pip.pypa.io/en/stable/cli/pip_wheel/
verified: real
verifiedNote: On all three builders with a C extension, and with torch-scatter against a real PyTorch.

options:
  subdirectory: {default: ., help: The folder that holds setup.py or pyproject.toml}

packages:
  - unless: python3 -c "import pip"
    install: [python3-pip]
sourcePackages:
  - unless: >-
      ! find . -type f | grep -E "\.(c|cc|cpp|cu|hip|pyx)$" || { command -v c++ && rockyard-tool has-python-headers; }
    install: [build-essential, python3-dev]
build:
  - cd ./{{option.subdirectory}}
  - rockyard-tool build-wheel
wheels: true
