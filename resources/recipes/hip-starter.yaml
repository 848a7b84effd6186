format: 1
name: hip-starter
description: Debian with its HIP compiler, checked by compiling a kernel. Needs no GPU to build.
base: debian:12-slim
apt: [less, nano]
components:
  hip:
