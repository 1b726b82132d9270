#!/bin/bash
# Runs the installer on emulated arm64 Debian, and reads a picture with what it installed.
#
#   systemd/try-arm64.sh [bookworm] [trixie]
#
# Needs Linux 6.7 or later, the network, and Debian's mmdebstrap and qemu-user-static.
# Everything happens in a scratch folder and private namespaces: this machine is not changed.
#
# Real: Debian's arm64 Python and numpy, the venv, pip and its wheels, users and groups, every
# file that is written. Stand-ins: the commands that need a booted Pi, and apt-get, which only
# checks that each package was unpacked beforehand or is one that Pi OS alone has.
set -euo pipefail

PROJECT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BASE=bash,coreutils,dash,dpkg,findutils,grep,sed,base-files,base-passwd,passwd,login,libc-bin,libstdc++6
FROM_DEBIAN=python3-venv,python3-numpy,python3-spidev,polkitd,dnsmasq-base,iw
PI_ONLY="python3-lgpio python3-picamera2"

unpack() {
    local release=$1 root=$2 folder
    # Links first, since no package script will run to merge /usr.
    mkdir -p "$root"/usr/{bin,sbin,lib}
    for folder in bin sbin lib; do ln -s "usr/$folder" "$root/$folder"; done
    mmdebstrap --quiet --variant=extract --architectures=arm64 --skip=check/empty,check/qemu \
        --include="$BASE,$FROM_DEBIAN" "$release" "$root"
    cp "$root/usr/share/base-passwd/passwd.master" "$root/etc/passwd"
    cp "$root/usr/share/base-passwd/group.master" "$root/etc/group"
    ln -sf {blas/libblas,lapack/liblapack}.so.3 "$root/usr/lib/aarch64-linux-gnu/"
    mkdir -p "$root"/{etc/ssl/certs,boot/firmware,stand-ins,src,dev/shm,proc,tmp}
    echo "[all]" >"$root/boot/firmware/config.txt"
    cp -L /etc/{resolv.conf,hosts} "$root/etc/"
    cp -L /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/certs/"
    git -C "$PROJECT" archive HEAD | tar -x -C "$root/src"
}

add_stand_ins() {
    local folder=$1/stand-ins command
    # A namespace with one user cannot give files to another, hence chown.
    for command in systemctl nmcli raspi-config chown; do
        printf '#!/bin/sh\necho "(stand-in) %s $*"\n' "$command" >"$folder/$command"
    done
    cat >"$folder/apt-get" <<END
#!/bin/bash
[[ " \$* " == *" install "* ]] || exit 0
known=" ${FROM_DEBIAN//,/ } $PI_ONLY "
line="\$*"
for package in \${line#*--no-install-recommends}; do
    [[ \$known == *" \$package "* ]] || { echo "Add \$package to try-arm64.sh"; exit 1; }
done
END
    chmod +x "$folder"/*
}

# Runs in the namespaces.
enter() {
    local root=$1 node
    mkdir "$root.binfmt"
    mount -t binfmt_misc none "$root.binfmt"
    cat /usr/lib/binfmt.d/qemu-aarch64.conf >"$root.binfmt/register"
    for node in null urandom; do
        touch "$root/dev/$node"
        mount --bind "/dev/$node" "$root/dev/$node"
    done
    ln -sfn /proc/self/fd "$root/dev/fd"
    mount -t proc proc "$root/proc"
    # The processor of a Pi 3 or Zero 2 W. PIP_COMPILE only spares the emulator.
    env -i QEMU_CPU=cortex-a53 PATH=/stand-ins:/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 \
        PIP_CERT=/etc/ssl/certs/ca-certificates.crt PIP_COMPILE=0 PYTHONWARNINGS=ignore \
        /usr/sbin/chroot "$root" /bin/bash /src/systemd/try-arm64.sh --on-arm64
}

# As the unit would, though with no pins, display or camera, and on loopback.
start_and_stop() {
    printf '[web]\nhost = "127.0.0.1"\nport = 0\n' >loopback.toml
    python3 - <<'END'
import os, socket, subprocess

systemd = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
systemd.bind("/tmp/notify")
systemd.settimeout(300)
command = ["/opt/dicetable/venv/bin/dicetable", "run", "--config", "loopback.toml", "--data", "run"]
table = subprocess.Popen(command, env=os.environ | {"NOTIFY_SOCKET": "/tmp/notify"})
heard = set()
while not heard >= {b"READY=1", b"WATCHDOG=1"}:
    heard.add(systemd.recv(99))
table.terminate()
assert table.wait() == 0
print("The table said that it was ready and alive, and stopped when asked.")
END
}

install_and_read() {
    /src/systemd/install.sh --country GB
    id dicetable
    cd /tmp
    /opt/dicetable/venv/bin/python - <<'END'
import platform, random
import cv2, numpy
from dicetable_vision.drawing import draw_tray, scatter

print(platform.machine(), "Python", platform.python_version(), "OpenCV", cv2.__version__)
print("numpy", numpy.__version__, numpy.__file__)
assert numpy.__file__.startswith("/usr/lib/"), "pip has hidden the system's numpy"
draw_tray(scatter(["6", "1", "4"], random.Random(2)), "pips").save("throw.jpg")
END
    dicetable read --expect 3 --json throw.jpg | tee reading.json
    python3 -c 'import json; assert sorted(json.load(open("reading.json"))["faces"]) == list("146")'
    printf 'L R dot\n' | dicetable play lcr --players Ann,Bob,Cy --dice lcr --json
    dicetable doctor --only data
    start_and_stop
    /src/systemd/install.sh --uninstall
    [[ ! -e /opt/dicetable && -s /var/lib/dicetable/journal.sqlite3 ]]
}

case ${1:-} in
--enter) enter "$2" ;;
--on-arm64) install_and_read ;;
*)
    (($#)) || set -- bookworm trixie
    scratch=$(mktemp -d)
    chmod 755 "$scratch" # apt downloads as another user.
    trap 'rm -rf --one-file-system "$scratch"' EXIT
    for release; do
        [[ $release =~ ^[a-z]+$ ]] || { echo "Usage: $0 [bookworm] [trixie]" >&2 && exit 2; }
        echo "#### $release"
        unpack "$release" "$scratch/$release"
        add_stand_ins "$scratch/$release"
        unshare --map-root-user --mount --pid --fork "$0" --enter "$scratch/$release"
        echo "#### $release: installed, and read the throw"
    done
    ;;
esac
