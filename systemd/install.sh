#!/bin/bash
# Turns a Raspberry Pi into a dice table. Run it again to upgrade: nights and settings stay.
set -euo pipefail
umask 022

HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# Tests put every file under a scratch folder, and stand-ins for the commands on the PATH.
ROOT=${DICETABLE_INSTALL_ROOT:-}
PROGRAM=$ROOT/opt/dicetable
SETTINGS=$ROOT/etc/dicetable
DATA=$ROOT/var/lib/dicetable
UNITS=$ROOT/etc/systemd/system
BOOT_CONFIG=$ROOT/boot/firmware/config.txt
I2C_MODULE=$ROOT/etc/modules-load.d/dicetable.conf
POLKIT_RULE=$ROOT/etc/polkit-1/rules.d/50-dicetable.rules
WIFI_PROFILE=$ROOT/etc/NetworkManager/system-connections/dicetable-hotspot.nmconnection
WRAPPER=$ROOT/usr/local/bin/dicetable
# In memory, so that every run asks for the restart until there has been one.
RESTART_DUE=$ROOT/run/dicetable-restart-due
# Codes and names, with a tab between. raspi-config checks against the same list.
COUNTRIES=$ROOT/usr/share/zoneinfo/iso3166.tab
# The system's own, since only that one sees apt's picamera2 and lgpio.
PYTHON=$ROOT/usr/bin/python3

PACKAGES=(python3-venv python3-numpy python3-lgpio python3-spidev python3-picamera2 polkitd)
HOTSPOT_PACKAGES=(dnsmasq-base iw)
DEVICE_GROUPS=(gpio i2c spi video)
RADIO_FIRMWARE=cyfmac43455-sdio.bin
# Exists once the installer has chosen that firmware, so that it takes back only its own choice.
FIRMWARE_CHOSEN=$PROGRAM/chose-radio-firmware
BLOCK_START="# dicetable: start"
BLOCK_END="# dicetable: end"

dry_run=false
uninstalling=false
hotspot=true
country=
display=
current_step=
stale_venv=
notes=()

usage() {
    cat <<END
Usage: sudo $0 [OPTION]...

  --country XX   Set the Wi-Fi country, such as GB. Wi-Fi is off until one is set.
  --display NAME Set the display's controller: ssd1306 (the default), sh1106 or ssd1309.
  --no-hotspot   Do without the box's own Wi-Fi.
  --uninstall    Remove the program. Nights and settings stay.
  --dry-run      Print what would be done, and change nothing.
END
}

fail() {
    echo "Error: $1" >&2
    exit "${2:-1}"
}

step() {
    echo "== $1"
    current_step=$1
}

explain_stop() {
    (($? == 0)) || [[ -z $current_step ]] ||
        echo "Stopped at: $current_step. Mend what is reported above, and run this again." >&2
}

run() {
    if $dry_run; then echo "would run: $*"; else "$@"; fi
}

# Writes its input to a file, whole or not at all: put MODE FILE
put() {
    if $dry_run; then
        cat >/dev/null
        echo "would write: $2"
        return
    fi
    mkdir -p "$(dirname "$2")"
    (umask 077 && cat >"$2.new")
    chmod "$1" "$2.new" 2>/dev/null || [[ $2 == "$BOOT_CONFIG" ]] # FAT has no modes.
    sync "$2.new"
    mv -f "$2.new" "$2"
}

# Refuses anything but a country's code, and suggests the code for a name such as UK.
check_country() {
    [[ $1 =~ ^[A-Za-z]{2}$ ]] && { [[ ! -r $COUNTRIES ]] || grep -qi "^$1" "$COUNTRIES"; } && return
    local match
    match=$(grep -sv '^#' "$COUNTRIES" | grep -iwF -m 1 -- "${1:-GB}" || true)
    [[ -z $1 || -z $match ]] || fail "$1 is not a country code. Did you mean --country ${match:0:2}?" 2
    fail "--country takes the two letters of a country's code, such as GB, US or DE." 2
}

read_options() {
    while (($#)); do
        case $1 in
        --country=* | --display=*) set -- "$1" "${1%%=*}" "${1#*=}" "${@:2}" ;;
        --dry-run) dry_run=true ;;
        --uninstall) uninstalling=true ;;
        --no-hotspot) hotspot=false ;;
        --country)
            check_country "${2:-}"
            country=${2^^}
            shift
            ;;
        --display)
            display=${2:-} && display=${display,,}
            [[ $display =~ ^(ssd1306|sh1106|ssd1309)$ ]] ||
                fail "--display takes ssd1306, sh1106 or ssd1309." 2
            shift
            ;;
        -h | --help) usage && exit ;;
        *) usage >&2 && fail "there is no option $1." 2 ;;
        esac
        shift
    done
}

# A dry run goes on, so that anybody can see what the installer does.
refuse() {
    if $dry_run; then echo "would stop: $1"; else fail "$1"; fi
}

check_machine() {
    [[ $(id -u) == 0 ]] || refuse "this needs root. Run: sudo $0"
    $uninstalling && return
    [[ -f $BOOT_CONFIG ]] ||
        refuse "this is not Raspberry Pi OS Bookworm or later. Elsewhere, try: make run"
    [[ $(dpkg --print-architecture 2>/dev/null) == arm64 ]] ||
        refuse "this needs the 64-bit Raspberry Pi OS. Write that to the card."
}

install_packages() {
    step "Installing system packages"
    local packages=("${PACKAGES[@]}")
    if $hotspot; then packages+=("${HOTSPOT_PACKAGES[@]}"); fi
    # A Pi that has just booted is often still updating itself.
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300)
    run "${apt[@]}" update
    run "${apt[@]}" install --yes --no-install-recommends "${packages[@]}"
}

# Builds beside the running version, which is replaced only by one that is seen to work.
install_program() {
    step "Installing the program"
    echo "This takes some minutes on a small Pi."
    local old new=venv-a numpy=SYSTEM
    old=$(readlink "$PROGRAM/venv" || true)
    [[ $old != "$new" ]] || new=venv-b
    local python=$PROGRAM/$new/bin/python

    # picamera2 is built against the system's numpy, and dies if pip brings another.
    $dry_run || numpy=$("$PYTHON" -I -c 'import numpy; print(numpy.__version__)')
    put 644 "$PROGRAM/constraints.txt" <<<"numpy==$numpy"

    run "$PYTHON" -m venv --clear --system-site-packages "$PROGRAM/$new"
    run "$python" -I -m pip install --quiet --no-cache-dir --no-warn-conflicts --only-binary :all: \
        --constraint "$PROGRAM/constraints.txt" "$(dirname "$HERE")"
    run "$python" -I -c 'import cv2, dicetable.app.devices'
    run "$python" -I -m dicetable doctor --only settings --config "$SETTINGS/config.toml"
    run sync --file-system "$PROGRAM"

    run ln -sfn "$new" "$PROGRAM/venv.new"
    run mv -fT "$PROGRAM/venv.new" "$PROGRAM/venv"
    put 755 "$WRAPPER" <"$HERE/wrapper.sh"
    stale_venv=$old
}

add_user() {
    step "Adding the user dicetable"
    local group owner=${SUDO_USER:-root}
    for group in dicetable "${DEVICE_GROUPS[@]}"; do run groupadd --force --system "$group"; done
    id dicetable &>/dev/null || run useradd --system --gid dicetable --no-create-home \
        --home-dir /var/lib/dicetable --shell /usr/sbin/nologin dicetable
    local groups
    groups=$(IFS=, && echo "${DEVICE_GROUPS[*]}")
    run usermod --append --groups "$groups" dicetable
    # So that `dicetable tally` and `dicetable doctor` work over SSH.
    [[ $owner == root ]] || run usermod --append --groups "dicetable,$groups" "$owner"

    run mkdir -p "$DATA"
    run chown dicetable:dicetable "$DATA"
    run chmod 2770 "$DATA"
    [[ -e $SETTINGS/config.toml ]] || put 644 "$SETTINGS/config.toml" <"$HERE/config.toml"
}

settings_with_driver() {
    local file=$SETTINGS/config.toml line="driver = \"$display\""
    if grep -qiE '^\s*driver\s*=' "$file"; then
        sed -E "s/^\s*driver\s*=.*/$line/I" "$file"
    elif grep -qiE '^[^#]*\[display\]' "$file"; then
        sed -E "/^[^#]*\[display\]/Ia $line" "$file"
    else
        cat "$file" && printf '\n[display]\n%s\n' "$line"
    fi
}

# The owner's settings are replaced only by a copy that the program has accepted.
set_display() {
    step "Setting the display to $display"
    local draft=$SETTINGS/draft.toml
    $dry_run || settings_with_driver | put 644 "$draft"
    if ! run "$PROGRAM/venv/bin/python" -I -m dicetable doctor --only settings --config "$draft"; then
        rm "$draft"
        fail "set driver = \"$display\" under [display] in $SETTINGS/config.toml yourself."
    fi
    run mv -f "$draft" "$SETTINGS/config.toml"
}

boot_config_without_block() {
    [[ -f $BOOT_CONFIG ]] || return 0
    # Line by line, so that whatever the owner has put among them stays.
    sed -E "/^$BLOCK_START/,/^$BLOCK_END/{/^(# dicetable: |dtparam=i2c_arm)/d}" "$BOOT_CONFIG"
}

# Written once and then left alone, so that a speed lowered for long wires stays lowered.
enable_i2c() {
    step "Switching on I2C at 400 kHz"
    put 644 "$I2C_MODULE" <<<i2c-dev
    grep -qs "^$BLOCK_START" "$BOOT_CONFIG" && return
    local before
    before=$(boot_config_without_block)
    # Or the lines might fall under a heading for one model of Pi.
    [[ $(grep '^\[' <<<"$before" | tail -n 1) == "[all]"* ]] || before+=$'\n[all]'
    put 644 "$RESTART_DUE" </dev/null
    put 755 "$BOOT_CONFIG" <<END
$before
$BLOCK_START
dtparam=i2c_arm=on
dtparam=i2c_arm_baudrate=400000
$BLOCK_END
END
}

# Without the letters and digits that look alike on a small screen.
random_word() {
    local letters
    letters=$(head -c 2048 /dev/urandom | LC_ALL=C tr -dc 'a-hjkmnp-z2-9')
    echo "${letters:0:$1}"
}

# The radio of a Pi 3B+, 4 or 5 takes 19 phones with its "minimal" firmware, and 7 to 10 without.
# Other radios never load it. A firmware that the owner has chosen stays.
make_room_for_phones() {
    local choices minimal
    choices=$(LC_ALL=C update-alternatives --query "$RADIO_FIRMWARE" 2>/dev/null) || return 0
    minimal=$(sed -n 's/^Alternative: \(.*-minimal\.bin\)$/\1/p' <<<"$choices")
    [[ -n $minimal && $choices == *"Status: auto"* && ! -e $FIRMWARE_CHOSEN ]] || return 0
    put 644 "$RESTART_DUE" </dev/null
    run update-alternatives --set "$RADIO_FIRMWARE" "$minimal"
    put 644 "$FIRMWARE_CHOSEN" </dev/null
}

install_hotspot() {
    step "Setting up the hotspot"
    make_room_for_phones
    local name password profile
    if [[ -r $SETTINGS/hotspot ]]; then
        { IFS= read -r name && IFS= read -r password; } < <(tr -d '\r' <"$SETTINGS/hotspot") || true
    else
        name=dicetable-$(random_word 4) password=$(random_word 10)
    fi
    [[ ${name:-} =~ ^[A-Za-z0-9_-]{1,16}$ && ${password:-} =~ ^[A-Za-z0-9_-]{8,16}$ ]] ||
        fail "$SETTINGS/hotspot needs two lines of up to 16 letters, digits or dashes: a name,
and a password of at least 8. Mend or delete it."
    put 640 "$SETTINGS/hotspot" <<<"$name"$'\n'"$password"
    run chown root:dicetable "$SETTINGS/hotspot"

    profile=$(<"$HERE/hotspot.nmconnection")
    profile=${profile/@NAME@/$name}
    put 600 "$WIFI_PROFILE" <<<"${profile/@PASSWORD@/$password}"
    put 755 "$PROGRAM/hotspot.sh" <"$HERE/hotspot.sh"
    put 644 "$UNITS/dicetable-hotspot.service" <"$HERE/dicetable-hotspot.service"
    run nmcli connection reload ||
        notes+=("NetworkManager is not running, so there will be no hotspot.")
    start_unit dicetable-hotspot.service
    $dry_run || notes+=("Away from known networks, join the Wi-Fi $name with $password.")
}

wifi_country() {
    raspi-config nonint get_wifi_country 2>/dev/null || true
}

# raspi-config's exit status says little, so the country is read back instead.
set_country() {
    if [[ -n $country ]]; then
        step "Setting the Wi-Fi country to $country"
        run raspi-config nonint do_wifi_country "$country" || true
        $dry_run || [[ $(wifi_country) == "$country" ]] ||
            notes+=("The Wi-Fi country is not $country yet. Set it in: sudo raspi-config")
    elif $hotspot && ! $dry_run && [[ ! $(wifi_country) =~ ^[A-Z]{2}$ ]]; then
        notes+=("Wi-Fi is off until its country is set. Run the installer with --country XX.")
    fi
}

remove_hotspot() {
    [[ -e $UNITS/dicetable-hotspot.service || -e $WIFI_PROFILE ]] || return 0
    step "Removing the hotspot"
    remove_unit dicetable-hotspot.service
    [[ ! -e $FIRMWARE_CHOSEN ]] || run update-alternatives --auto "$RADIO_FIRMWARE" || true
    run rm -f "$WIFI_PROFILE" "$PROGRAM/hotspot.sh" "$FIRMWARE_CHOSEN"
    run nmcli connection reload || true
}

start_unit() {
    run systemctl daemon-reload
    run systemctl enable "$1"
    run systemctl restart "$1"
}

remove_unit() {
    [[ -e $UNITS/$1 ]] || return 0
    run systemctl disable --now "$1"
    run rm "$UNITS/$1"
    run systemctl daemon-reload
}

install_service() {
    step "Starting the table"
    put 644 "$POLKIT_RULE" <"$HERE/dicetable.rules"
    put 644 "$UNITS/dicetable.service" <"$HERE/dicetable.service"
    start_unit dicetable.service
    [[ $stale_venv != venv-[ab] ]] || run rm -rf "${PROGRAM:?}/$stale_venv"
}

install_all() {
    install_packages
    add_user
    install_program
    if [[ -n $display ]]; then set_display; fi
    enable_i2c
    set_country
    if $hotspot; then install_hotspot; else remove_hotspot; fi
    install_service
    notes+=("If the display stays dark, run: dicetable doctor")
    if [[ -e $RESTART_DUE ]]; then notes+=("Now restart the Pi: sudo reboot"); fi
}

uninstall() {
    remove_hotspot
    step "Removing the program"
    remove_unit dicetable.service
    run rm -rf "$PROGRAM" "$WRAPPER" "$POLKIT_RULE" "$I2C_MODULE" "$RESTART_DUE"
    if grep -qs "^$BLOCK_START" "$BOOT_CONFIG"; then
        local rest
        rest=$(boot_config_without_block)
        put 755 "$BOOT_CONFIG" <<<"$rest"
    fi
    notes+=("Your nights are still in $DATA, and your settings in $SETTINGS.")
    notes+=("To lose them too: sudo rm -r $DATA $SETTINGS && sudo userdel dicetable")
}

trap explain_stop EXIT
read_options "$@"
check_machine
if $uninstalling; then uninstall; else install_all; fi
if $dry_run; then echo "== Nothing was changed"; else printf '%s\n' "== Done" "${notes[@]}"; fi
