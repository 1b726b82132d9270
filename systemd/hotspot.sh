#!/bin/bash
# Starts the box's own Wi-Fi while it has no other network, and steps aside now and then,
# when no phone is using it, in case a known network has come back.
set -euo pipefail
export LC_ALL=C

PROFILE=dicetable-hotspot
SCAN=$RUNTIME_DIRECTORY/scan
STATIONS=$RUNTIME_DIRECTORY/stations
ROUND_S=15
# NetworkManager gets half a minute to join a known network.
PATIENT_ROUNDS=2
# Ten minutes with no phone. Stepping aside sooner would annoy somebody about to join.
IDLE_ROUNDS=40

# Prints hotspot, online or offline. A network that is still being joined counts as online.
network_state() {
    case $'\n'$(nmcli -t -f TYPE,STATE,CONNECTION device status) in
    *:"$PROFILE"*) echo hotspot ;;
    *$'\n'wifi:connect* | *$'\n'ethernet:connected*) echo online ;;
    *) echo offline ;;
    esac
}

# Saves the list too, from which the table tells when the hotspot is full.
has_phones() {
    iw dev wlan0 station dump >"$STATIONS.new" && mv "$STATIONS.new" "$STATIONS"
    grep -qs Station "$STATIONS"
}

knows_other_wifi() {
    nmcli -t -f TYPE,NAME connection show | grep '^802-11-wireless:' | grep -v ":$PROFILE\$" >/dev/null
}

# The radio cannot scan while it serves the hotspot, so the table offers phones this list.
save_scan() {
    nmcli --get-values SSID-HEX,SIGNAL,SECURITY device wifi list >"$SCAN.new" && mv "$SCAN.new" "$SCAN"
}

offline=0
idle=0
while sleep "$ROUND_S"; do
    state=$(network_state)
    if [[ $state == offline ]]; then offline=$((offline + 1)); else offline=0; fi
    [[ $state == hotspot ]] || : >"$STATIONS"
    if [[ $state == hotspot ]] && ! has_phones; then idle=$((idle + 1)); else idle=0; fi

    # After a failure, such as a radio that is switched off, it tries only now and then.
    if ((offline % IDLE_ROUNDS == PATIENT_ROUNDS)); then
        save_scan || true
        if nmcli connection up "$PROFILE"; then
            offline=0
        else
            echo "No hotspot. Is the Wi-Fi country set?" >&2
        fi
    elif ((idle >= IDLE_ROUNDS)) && knows_other_wifi; then
        nmcli connection down "$PROFILE" || true
    fi
done
