#!/bin/bash
# Runs at every boot, and plugs in what a Pi and its kit would have.
set -euo pipefail

# gpiozero tells the board by this line. It is a Zero 2 W's.
{ cat /proc/cpuinfo && echo "Revision : 902120"; } >/run/cpuinfo
mount --bind /run/cpuinfo /proc/cpuinfo

modprobe gpio-sim
chip=/sys/kernel/config/gpio-sim/header
mkdir -p "$chip/bank"
echo 54 >"$chip/bank/num_lines"
echo pinctrl-bcm2835 >"$chip/bank/label"
echo 1 >"$chip/live"

# As on a Pi, there is an I2C bus only if the boot settings ask for one.
if grep -q '^dtparam=i2c_arm=on' /boot/firmware/config.txt; then modprobe oled-wire; fi

modprobe v4l2loopback card_label=Webcam max_buffers=4
ln -s /mnt/share/scenes/empty /run/scene
systemd-run --quiet --unit webcam python3 /mnt/share/guest/webcam.py

# wlan0 is the box's. The other two radios are out of its sight, and reach it only over the air.
modprobe mac80211_hwsim radios=3
ip netns add phone
iw phy phy1 set netns name phone
ip netns add router
iw phy phy2 set netns name router
