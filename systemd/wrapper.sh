#!/bin/bash
# Installed as /usr/local/bin/dicetable: the command, on the same data as the running table.
export DICETABLE_DATA=${DICETABLE_DATA:-/var/lib/dicetable}

# Whatever this user stores there, the table must be able to change.
share() {
    find "$DICETABLE_DATA" -user "$(id -u)" -group dicetable ! -type l ! -perm -g+rw \
        -exec chmod g+rwX {} + 2>/dev/null
}
trap share EXIT

/opt/dicetable/venv/bin/dicetable "$@"
