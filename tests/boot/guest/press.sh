#!/bin/bash
# press.sh PIN SECONDS: joins a pin to ground for that long, with contacts that bounce.
set -euo pipefail

pull=$(echo /sys/devices/platform/gpio-sim.0/gpiochip*/"sim_gpio$1/pull")
for level in down up down; do echo "pull-$level" >"$pull"; done
sleep "$2"
for level in up down up; do echo "pull-$level" >"$pull"; done
