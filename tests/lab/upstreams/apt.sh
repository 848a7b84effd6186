# shellcheck shell=bash
# AMD's three apt repositories, each signed with a key of its own. The files come from a tarball of amd-wheels.sh.

GNUPGHOME=$(mktemp -d)
export GNUPGHOME
trap 'gpgconf --kill gpg-agent && rm -rf "$GNUPGHOME"' EXIT

start_folder
rocm=$PWD
tar -xzf "$WEB_ROOT/repo.amd.com/rocm/tarball-multi-arch/therock-dist-linux-gfx94X-dcgpu-7.14.0.tar.gz" \
    --exclude=.kpack --exclude=librocblas.so
echo 'int nothing;' | cc -shared -x c - -o lib/librocblas.so
for name in rocfft MIOpen rccl; do
    ln -s librocblas.so "lib/lib$name.so"
done

# add_rocm FOLDER VERSION
add_rocm() {
    mkdir -p "${1%/*}"
    cp -a "$rocm" "$1"
    echo "$2" >"$1/.info/version"
}

# publish_deb NAME VERSION [FIELD]...: packs the current folder into $repository, and goes to a new one.
publish_deb() {
    mkdir -p DEBIAN "$repository/pool"
    printf '%s\n' "Package: $1" "Version: $2" 'Architecture: amd64' 'Maintainer: Lab' 'Description: A stand-in' "${@:3}" \
        >DEBIAN/control
    dpkg-deb --build . "$repository/pool" >/dev/null
    start_folder
}

# sign_repository SUITE ORIGIN KEY-FILE [EXPORT OPTION]
sign_repository() (
    gpg --quiet --batch --passphrase '' --quick-generate-key "$2" ed25519 sign never 2>/dev/null
    mkdir -p "$(dirname "$WEB_ROOT/$3")" "$repository/dists/$1/main/binary-amd64"
    gpg "${@:4}" --export "=$2" >"$WEB_ROOT/$3"
    cd "$repository" || exit
    apt-ftparchive packages pool >"dists/$1/main/binary-amd64/Packages"
    cd "dists/$1" || exit
    rm -f Release InRelease
    release=$(apt-ftparchive -oAPT::FTPArchive::Release::{"Origin=$2","Suite=$1",Components=main,Architectures=amd64} release .)
    echo "$release" >Release
    gpg --local-user "=$2" --clearsign --output InRelease Release
)

# publish_release VERSION: its script links some of the release's folders into /opt/rocm, but not .info.
publish_release() {
    local short=${1%.*}
    add_rocm "opt/rocm/core-$short" "$1"
    mkdir DEBIAN
    printf '%s\n' '#!/bin/sh' "cd /opt/rocm && ln -s core-$short core && ln -s core/bin core/include core/lib ." >DEBIAN/postinst
    chmod 755 DEBIAN/postinst
    publish_deb "amdrocm-base$short" "$1-3"
    for gpu in gfx942 gfx1100; do
        publish_deb "amdrocm-core-sdk$short-$gpu" "$1-3" "Depends: amdrocm-base$short (= $1-3)"
    done
}

start_folder
repository=$WEB_ROOT/stable.repo.amd.com/rocm/core/packages/debian12
publish_release 10.1.0
publish_release 10.2.0
sign_repository stable stable.repo.amd.com stable.repo.amd.com/rocm/gpg/packages.gpg --armor

repository=$WEB_ROOT/repo.amd.com/rocm/packages-multi-arch/debian12
publish_release 7.14.0
publish_release 7.14.1
sign_repository stable repo.amd.com repo.amd.com/rocm/packages/gpg/rocm.gpg

# Debian's rocminfo has a higher version than AMD's.
repository=$WEB_ROOT/repo.radeon.com/rocm/apt/7.2
add_rocm opt/rocm-7.2.0 7.2.0
ln -s rocm-7.2.0 opt/rocm
publish_deb rocm-libs 7.2.0.70200
publish_deb rocminfo 1.0.0.70200
publish_deb amdgpu-dkms 6.16.13
publish_deb rocm-dev 7.2.0.70200 'Depends: rocminfo (= 1.0.0.70200)' 'Recommends: amdgpu-dkms'
sign_repository jammy repo.radeon.com repo.radeon.com/rocm/rocm.gpg.key --armor
