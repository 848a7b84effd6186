format: 1
name: lab-ops
description: A Python package with a submodule, from the lab's git server. Try the versions v1.0, native and broken.
base: lab/python:12
components:
  lab-ops: {kind: python-git, source: "git://127.0.0.1:22218/ops", version: main}
check:
  - python3 -c 'import lab_ops'
  - {name: /dev/kfd opens, run: ": </dev/kfd", gpu: true}
launch: {workspace: ~/work}
