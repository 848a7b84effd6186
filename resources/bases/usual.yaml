# The bases that the picker offers. Sizes are downloads, from the registry's listings and third-party reports; 0 is
# unknown. What a host finds inside an image wins over what stands here.
format: 1
bases:
  - {image: "ubuntu:24.04", gigabytes: 0.03}
  - {image: "debian:12-slim", gigabytes: 0.031}
  - {image: "debian:forky-slim", gigabytes: 0.032}
  - {image: "rocm/dev-ubuntu-24.04:7.2.4", gigabytes: 1.1, rocm: 7.2.4, python: "3.12", features: [hip]}
  - {image: "rocm/dev-ubuntu-24.04:10.1.0-full", gigabytes: 8.3, rocm: 10.1.0, python: "3.12", features: [hip, math]}
  - image: rocm/pytorch:rocm10.1.0_ubuntu24.04_py3.12_pytorch_release_2.14.0
    gigabytes: 11.8
    rocm: 10.1.0
    python: "3.12"
    torch: 2.14.0
    features: [hip, math, torch]
  - {image: "rocm/primus:v26.8", gigabytes: 14.3, rocm: 10.1.0, python: "3.12", torch: 2.14.0, features: [hip, math, torch]}
  - {image: "rocm/dev-ubuntu-24.04:7.2.4-complete", gigabytes: 0, rocm: 7.2.4, python: "3.12", features: [hip, math]}
  - image: rocm/pytorch:rocm7.14_ubuntu24.04_py3.12_pytorch_release_2.12.0
    gigabytes: 0
    rocm: 7.14.0
    python: "3.12"
    torch: 2.12.0
    features: [hip, math, torch]
  - {image: "vllm/vllm-openai-rocm:nightly", gigabytes: 0, rocm: 10.0.0, python: "3.12", torch: 2.13.0, features: [hip, math, torch]}
  - {image: "vllm/vllm-openai-rocm:v0.34.0-rocm100", gigabytes: 0, rocm: 10.0.0, python: "3.12", torch: 2.13.0, features: [hip, math, torch]}
