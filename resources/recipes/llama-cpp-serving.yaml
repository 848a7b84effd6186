format: 1
name: llama-cpp-serving
description: >-
  llama.cpp for serving GGUF models. Launch it, run llama-server -hf USER/MODEL, and open port 8080. Models are kept in your home volume.
base: rocm/dev-ubuntu-24.04:7.2.4-complete
components:
  llama-cpp:
# The tunnel reaches the container's loopback, and the host's other users don't. The default port differs by release.
env: {LLAMA_ARG_HOST: 127.0.0.1, LLAMA_ARG_PORT: "8080"}
launch: {ports: [8080]}
