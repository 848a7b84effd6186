format: 1
name: sample
base: lab/python:12
components:
  own-entry: v1.0
env: {A: "1"}
check: [python3 -c "import lab_ops"]
launch: {workspace: ~/work, ports: [8888]}
