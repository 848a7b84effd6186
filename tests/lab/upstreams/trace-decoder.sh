# shellcheck shell=bash
start_repository
mkdir -p releases/linux_glibc_2_28_x86_64
echo 'A stand-in for the EULA' >LICENSE
for version in 0.1.4 0.1.5 0.1.6; do
    sh "${BASH_SOURCE[0]%/*}/../bases/stand-in" decoder releases/linux_glibc_2_28_x86_64 "$version"
    commit_all "Release $version"
    lab_git tag "$version"
done
publish github.com/ROCm/rocprof-trace-decoder
