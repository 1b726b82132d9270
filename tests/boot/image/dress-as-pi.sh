#!/bin/bash
# Runs in the machine's root while it is built. Adds every stand-in for a Pi that is not a device.
set -euo pipefail

ON_OFFER=$1

offer_packages() {
    mkdir -p /srv/apt
    cp /tmp/parts/apt/*.deb /srv/apt
    # shellcheck disable=SC2086
    apt-get install -qq --download-only --no-install-recommends \
        -o Dir::Cache::archives=/srv/apt $ON_OFFER
    cd /srv/apt
    # apt would take the % of a version's colon for an escape.
    for package in *.deb; do [[ $package != *%* ]] || mv "$package" "${package//%/}"; done
    for package in *.deb; do
        dpkg-deb --field "$package"
        printf 'Filename: ./%s\nSize: %s\nSHA256: %s\n\n' "$package" \
            "$(stat -c %s "$package")" "$(sha256sum <"$package" | cut -d ' ' -f 1)"
    done >Packages
}

add_modules() {
    local kernel
    kernel=$(ls /lib/modules)
    install -D -t "/lib/modules/$kernel/extra" /tmp/parts/modules/*.ko
    depmod "$kernel"
    # Only what finds the disk, since an emulated processor is slow to unpack the rest.
    echo MODULES=list >/etc/initramfs-tools/conf.d/small
    printf '%s\n' virtio_pci virtio_blk ext4 crc32c >>/etc/initramfs-tools/modules
    update-initramfs -u
}

# As Raspberry Pi OS has them.
add_groups_and_owner() {
    for group in gpio i2c spi; do groupadd --force --system "$group"; done
    useradd --create-home ann
    cat >/etc/udev/rules.d/99-com.rules <<'END'
SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"
SUBSYSTEM=="i2c-dev", GROUP="i2c", MODE="0660"
SUBSYSTEM=="dma_heap", GROUP="video", MODE="0660"
SUBSYSTEM=="video4linux", ATTR{name}=="Webcam", SYMLINK+="v4l/by-id/usb-Webcam-video-index0"
END
    install -D /dev/stdin /boot/firmware/config.txt <<<"[all]"
}

add_commands() {
    install /dev/stdin /usr/local/bin/dpkg <<'END'
#!/bin/sh
[ "$1" = --print-architecture ] && echo arm64 || exec /usr/bin/dpkg "$@"
END
    install /dev/stdin /usr/local/bin/raspi-config <<'END'
#!/bin/sh
case $2 in
get_wifi_country) cat /etc/wifi-country ;;
do_wifi_country) iw reg set "$3" && echo "$3" >/etc/wifi-country ;;
esac
END
    printf '[global]\nno-index = true\nfind-links = /mnt/share/wheels\n' >/etc/pip.conf
}

# The test's share holds the script that plugs in the simulated devices.
plug_in_at_boot() {
    mkdir /mnt/share
    cat >/etc/fstab <<'END'
/dev/vda / ext4 defaults,noatime 0 1
share /mnt/share 9p trans=virtio,ro,msize=524288 0 0
END
    cat >/etc/systemd/system/plug-in.service <<'END'
[Unit]
Description=Simulated pins, display, webcam and radios
RequiresMountsFor=/mnt/share
Before=NetworkManager.service dicetable.service qemu-guest-agent.service

[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=/mnt/share/guest/plug-in.sh

[Install]
WantedBy=multi-user.target
END
    systemctl enable plug-in.service
    # Or the agent would fill the system log with the test's commands.
    install -D -m 644 /dev/stdin /etc/systemd/system/qemu-guest-agent.service.d/quiet.conf \
        <<<$'[Service]\nLogLevelMax=notice'
    systemctl mask hostapd.service apt-daily.timer apt-daily-upgrade.timer e2scrub_reap.service \
        NetworkManager-wait-online.service getty@tty1.service serial-getty@ttyS0.service
}

offer_packages
add_modules
add_groups_and_owner
add_commands
plug_in_at_boot
