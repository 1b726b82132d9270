#!/bin/bash
# Runs in a throwaway Debian root with a compiler. Builds, into /parts, what a Pi has and Debian
# lacks: kernel modules for simulated hardware, and packages of lgpio and picamera2.
set -euo pipefail

IMAGE=$(dirname "$0")
SOURCES=/sources
cd "$(mktemp -d)"

build_modules() {
    apt-get download -qq -o APT::Sandbox::User=root linux-source-6.12 v4l2loopback-dkms
    for package in *.deb; do dpkg --extract "$package" unpacked; done
    mkdir modules
    tar -xf unpacked/usr/src/linux-source-*.tar.xz -C modules --transform 's|.*/||' \
        --wildcards '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/gpiolib.h' '*/kernel/irq/irq_sim.c'
    cp unpacked/usr/src/v4l2loopback-*/*.[ch] "$IMAGE/oled-wire.c" modules
    # irq_sim is written to be built in, and calls a function that modules may not.
    sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq_safe(irqnum)/' modules/irq_sim.c
    printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>modules/irq_sim.c
    echo 'obj-m := irq_sim.o gpio-sim.o v4l2loopback.o oled-wire.o' >modules/Kbuild
    make --silent --jobs -C /usr/src/linux-headers-*-amd64 M="$PWD/modules" modules
    strip --strip-debug modules/*.ko
    install -D -t /parts/modules modules/*.ko
}

# package NAME DEPENDS SOURCE...
package() {
    local name=$1 depends=$2
    PYPI=1 pip install --quiet --root-user-action ignore --no-index --no-deps --no-build-isolation \
        --use-pep517 --target "$name/usr/lib/python3/dist-packages" "${@:3}"
    mkdir -p "$name/DEBIAN" /parts/apt
    cat >"$name/DEBIAN/control" <<END
Package: $name
Version: 1
Architecture: amd64
Depends: $depends
Maintainer: dicetable
Description: Raspberry Pi OS's package of this name, rebuilt for the boot test
END
    dpkg-deb --build -Zgzip "$name" /parts/apt
}

build_modules
package python3-lgpio python3 "$SOURCES"/lgpio-*
# picamera2 imports pykms for a preview on a monitor, which a table never opens.
install -D -t python3-picamera2/usr/lib/python3/dist-packages "$IMAGE/pykms.py"
package python3-picamera2 python3-libcamera,python3-numpy,python3-piexif,python3-pil,python3-prctl \
    "$SOURCES"/{picamera2,pidng,simplejpeg,videodev2}-*
