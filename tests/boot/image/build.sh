#!/bin/bash
# Builds a Debian machine that passes for Raspberry Pi OS Lite: build.sh FOLDER PYTHON
# The folder gets disk.img, vmlinuz and initrd.img. DEBIAN_MIRROR overrides apt's own mirror.
set -euo pipefail

IMAGE=$(cd "$(dirname "$0")" && pwd)
OUT=$1
RELEASE=trixie
PYTHON=$2
# shellcheck disable=SC2016
MIRROR=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
[[ $MIRROR ]] || { echo "Set DEBIAN_MIRROR to the address of a Debian mirror." >&2 && exit 1; }

COMPILERS=linux-headers-amd64,make,gcc,libc6-dev,swig,xz-utils,python3-dev,python3-pip,python3-setuptools
LITE=linux-image-amd64,systemd-sysv,udev,dbus,kmod,network-manager,wpasupplicant,iproute2,iw,tzdata,python3
# For the test's own use: its way in, the phone and the home router.
TEST_TOOLS=qemu-guest-agent,curl,busybox,hostapd
# What picamera2 needs. An emulated processor would take minutes to unpack them.
LIBRARIES=python3-numpy,python3-libcamera,python3-pil,python3-piexif,python3-prctl,ca-certificates
# The installer finds these in an apt repository on the disk, and installs them itself.
ON_OFFER="python3-venv python3-spidev polkitd dnsmasq-base /srv/apt/*.deb"

work=$(mktemp -d)
chmod 755 "$work" # apt downloads as another user.
trap 'rm -rf "$work"' EXIT
cd "$work"

debian() {
    mmdebstrap --quiet --variant=apt --dpkgopt='path-exclude=/usr/share/doc/*' \
        --dpkgopt='path-exclude=/usr/share/locale/*' --dpkgopt='path-exclude=/usr/share/man/*' "$@"
}

echo "== Building kernel modules, lgpio and picamera2"
download=("$PYTHON" -m pip download --quiet --no-deps --dest sources)
"${download[@]}" --no-binary lgpio,pidng lgpio==0.2.2.0 pidng==4.0.9
"${download[@]}" --only-binary :all: --python-version 3.13 --platform manylinux2014_x86_64 \
    picamera2==0.3.38 simplejpeg==1.9.0 videodev2==0.0.4
cp -r "$IMAGE" image
# shellcheck disable=SC2016
debian --include="$COMPILERS" \
    --customize-hook='copy-in sources image /' \
    --customize-hook='chroot "$1" env -i PATH=/usr/sbin:/usr/bin /image/make-parts.sh' \
    --customize-hook='copy-out /parts .' \
    "$RELEASE" /dev/null "$MIRROR"

echo "== Building the machine"
debian --include="$LITE,$TEST_TOOLS,$LIBRARIES" \
    --customize-hook='copy-in parts image /tmp' \
    --customize-hook="chroot \"\$1\" env -i PATH=/usr/sbin:/usr/bin /tmp/image/dress-as-pi.sh '$ON_OFFER'" \
    --customize-hook='download /vmlinuz vmlinuz' \
    --customize-hook='download /initrd.img initrd.img' \
    "$RELEASE" root.tar "$MIRROR"
mkdir root
# The machine has no network, so its apt looks only at the repository on its disk.
fakeroot sh -ec 'tar -xf root.tar -C root
    echo "deb [trusted=yes] file:/srv/apt ./" >root/etc/apt/sources.list
    echo dicetable >root/etc/hostname
    : >root/etc/resolv.conf
    /sbin/mke2fs -q -t ext4 -d root disk.img 4G'

mkdir -p "$OUT"
mv vmlinuz initrd.img "$OUT"
mv disk.img "$OUT" # Last, since it marks the folder as complete.
