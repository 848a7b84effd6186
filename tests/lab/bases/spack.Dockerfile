# A base without ROCm. Spack brings its own YAML reader, and the stand-in takes this one.
FROM lab/devel:12
RUN apt-get update && apt-get install -y --no-install-recommends python3-yaml && rm -rf /var/lib/apt/lists/*
