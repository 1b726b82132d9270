#!/bin/bash
# router.sh NAME PASSWORD: starts a home network, which hands out addresses in 192.168.7.0/24.
set -euo pipefail

systemctl stop router.service router-dhcp.service 2>/dev/null || true
cat >/run/hostapd.conf <<END
interface=wlan2
channel=6
hw_mode=g
ssid=$1
wpa=2
wpa_key_mgmt=WPA-PSK
rsn_pairwise=CCMP
wpa_passphrase=$2
END
cat >/run/udhcpd.conf <<END
interface wlan2
start 192.168.7.10
end 192.168.7.20
option subnet 255.255.255.0
lease_file /run/udhcpd.leases
END
ip -netns router address replace 192.168.7.1/24 dev wlan2
start=(systemd-run --quiet --collect --property NetworkNamespacePath=/run/netns/router)
"${start[@]}" --unit router hostapd /run/hostapd.conf
"${start[@]}" --unit router-dhcp --property Restart=always busybox udhcpd -f /run/udhcpd.conf
