#!/bin/bash
# phone.sh NAME PASSWORD: joins a Wi-Fi network with the phone's radio, and takes an address.
set -euo pipefail

# udhcpc calls this script back with what it was given.
if [[ -v interface ]]; then
    # shellcheck disable=SC2154
    [[ $1 != bound ]] || ip address add "$ip/$mask" dev "$interface"
    exit
fi

systemctl stop phone.service 2>/dev/null || true
ip -netns phone address flush dev wlan1
printf 'network={\nssid=%s\npsk="%s"\nscan_freq=2437\n}\n' \
    "$(printf %s "$1" | od -An -v -tx1 | tr -d ' \n')" "$2" >/run/phone.conf
systemd-run --quiet --collect --unit phone ip netns exec phone wpa_supplicant -i wlan1 -c /run/phone.conf
ip netns exec phone busybox udhcpc -i wlan1 -f -q -n -t 90 -T 2 -s "$0"
