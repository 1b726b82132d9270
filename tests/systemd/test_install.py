import configparser
import sys

import pytest

from dicetable.app.network import HOTSPOT_ADDRESS, HOTSPOT_FILE
from dicetable.app.settings_file import read_toml
from support.scratch_pi import BOOT_CONFIG, SYSTEMD, ScratchPi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The installer needs GNU tools")

NIGHTS = "var/lib/dicetable/journal.sqlite3"
SETTINGS = "etc/dicetable/config.toml"
BOOT = "boot/firmware/config.txt"
PROFILE = "etc/NetworkManager/system-connections/dicetable-hotspot.nmconnection"
FIRMWARES = ("minimal", "standard", "wpa3")
SECRET = HOTSPOT_FILE.relative_to("/")


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path)


def install(pi, *options):
    done = pi.run("install.sh", *options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_first_install_sets_up_every_part(pi):
    said = install(pi, "--country", "gb")
    assert pi.called("--no-install-recommends python3-venv python3-numpy python3-lgpio")
    assert pi.called("-m venv --clear --system-site-packages")
    assert pi.read("opt/dicetable/constraints.txt") == "numpy==1.24.2\n"
    assert "--constraint" in pi.called("pip install")[0]
    assert pi.called("usermod --append --groups gpio,i2c,spi,video dicetable")
    assert pi.called("usermod --append --groups dicetable,gpio,i2c,spi,video ann")
    assert pi.called("raspi-config nonint do_wifi_country GB")
    assert pi.called("systemctl enable dicetable.service")
    assert pi.calls[-1] == "systemctl restart dicetable.service"
    assert pi.read(BOOT).startswith(BOOT_CONFIG)
    assert "\ndtparam=i2c_arm_baudrate=400000\n" in pi.read(BOOT)
    assert "power-off" in pi.read("etc/polkit-1/rules.d/50-dicetable.rules")
    assert said.endswith("sudo reboot\n")


def test_the_hotspot_has_its_own_secret_and_the_address_that_the_table_looks_for(pi):
    said = install(pi)
    name, password = pi.read(SECRET).splitlines()
    profile = configparser.ConfigParser()
    profile.read_string(pi.read(PROFILE))
    assert (profile["wifi"]["ssid"], profile["wifi-security"]["psk"]) == (name, password)
    assert profile["ipv4"]["address1"] == f"{HOTSPOT_ADDRESS}/24"
    assert [(pi.root / file).stat().st_mode & 0o777 for file in (PROFILE, SECRET)] == [0o600, 0o640]
    assert (len(password), password in said) == (10, True)


def test_running_again_upgrades_the_program_and_touches_nothing_else(pi):
    install(pi)
    pi.restart()
    pi.write(NIGHTS, "last Friday")
    pi.write(SETTINGS, "[display]\nrotation = 180\n")
    pi.write(BOOT, pi.read(BOOT).replace("400000", "100000"))
    before = pi.files()
    said = install(pi)
    assert pi.files() == {name.replace("venv-a", "venv-b"): text for name, text in before.items()}
    assert (pi.root / "opt/dicetable/venv").resolve().name == "venv-b"
    assert pi.called("systemctl restart dicetable.service")
    assert not pi.called("useradd")
    assert "reboot" not in said


@pytest.mark.parametrize("failing", ["pip install", "import cv2", "doctor --only settings"])
def test_an_upgrade_that_fails_leaves_the_old_table_running(pi, failing):
    install(pi)
    pi.write("python-fails", failing)
    done = pi.run("install.sh")
    assert done.returncode == 1
    assert "Stopped at: Installing the program" in done.stderr
    assert (pi.root / "opt/dicetable/venv/bin/python").exists()
    assert (pi.root / "opt/dicetable/venv").resolve().name == "venv-a"
    assert not pi.called("systemctl")


def test_uninstalling_keeps_only_nights_settings_and_the_owners_boot_lines(pi):
    before = pi.files()
    install(pi)
    pi.write(NIGHTS, "last Friday")
    pi.write(BOOT, pi.read(BOOT).replace("# dicetable: end\n", "gpu_mem=16\n"))
    install(pi, "--uninstall")
    assert pi.called("systemctl disable --now dicetable.service")
    assert pi.files().keys() - before.keys() == {NIGHTS, SETTINGS, str(SECRET)}
    assert pi.read(BOOT) == BOOT_CONFIG + "gpu_mem=16\n"
    assert "Your nights are still in" in install(pi, "--uninstall")


@pytest.mark.parametrize("installed", [False, True])
@pytest.mark.parametrize(
    "options", [(), ("--uninstall",), ("--no-hotspot", "--country=GB", "--display=sh1106")]
)
def test_a_dry_run_changes_nothing(pi, installed, options):
    if installed:
        install(pi)
    before = sorted(pi.root.rglob("*")), pi.files()
    assert "would run: " in install(pi, "--dry-run", *options)
    assert (sorted(pi.root.rglob("*")), pi.files()) == before
    assert {call.split()[0] for call in pi.calls} <= {"id", "dpkg"}


def test_the_hotspot_can_be_taken_away(pi):
    install(pi)
    install(pi, "--no-hotspot")
    assert [name for name in pi.files() if "hotspot" in name] == [str(SECRET)]


def test_the_hotspot_can_be_renamed_but_not_to_something_unusable(pi):
    pi.write(SECRET, "Friday\r\nthree-dice")
    install(pi)
    assert "\nssid=Friday\n" in pi.read(PROFILE)
    assert pi.read(SECRET) == "Friday\nthree-dice\n"
    pi.write(SECRET, "Friday\nshort\n")
    assert "a password of at least 8" in pi.run("install.sh").stderr


def test_a_missing_wifi_country_is_pointed_out(pi):
    assert "--country XX" in install(pi)


def test_the_country_is_judged_by_reading_it_back_not_by_an_exit_status(pi):
    assert "Wi-Fi country is not" not in install(pi, "--country=GB")
    assert "--country XX" not in install(pi)
    pi.stand_in("raspi-config", "exit 0")
    assert "Wi-Fi country is not DE" in install(pi, "--country", "DE")


def test_every_run_asks_for_the_restart_until_there_has_been_one(pi):
    pi.stand_in("systemctl", "exit 1")
    assert pi.run("install.sh").returncode == 1
    pi.stand_in("systemctl")
    assert install(pi).endswith("sudo reboot\n")
    pi.restart()
    assert "reboot" not in install(pi)


@pytest.mark.parametrize(
    "before",
    [
        (SYSTEMD / "config.toml").read_text(),
        "[Display] # mine\r\nrotation = 180\r\n[web]\r\nport = 80\r\n",
        "[display]\n  DRIVER='ssd1309'\n",
        "[web]\nport = 80",
    ],
    ids=["as installed", "no driver", "another driver", "no section"],
)
def test_the_display_option_changes_that_setting_alone(pi, before):
    pi.write(SETTINGS, before)
    expected = read_toml(pi.root / SETTINGS)
    expected.setdefault("display", {})["driver"] = "sh1106"
    install(pi, "--display", "SH1106")
    assert read_toml(pi.root / SETTINGS) == expected


def test_settings_that_the_display_option_would_break_are_left_alone(pi):
    pi.write(SETTINGS, "display.rotation = 180\n")
    pi.write("python-fails", "draft.toml")
    assert 'set driver = "sh1106"' in pi.run("install.sh", "--display", "sh1106").stderr
    assert [file.name for file in (pi.root / SETTINGS).parent.iterdir()] == ["config.toml"]
    assert pi.read(SETTINGS) == "display.rotation = 180\n"


def test_i2c_is_switched_on_for_every_model_whatever_heading_came_last(pi):
    pi.write(BOOT, "[cm4]\notg_mode=1")
    install(pi)
    assert pi.read(BOOT).startswith("[cm4]\notg_mode=1\n[all]\n# dicetable: start\n")


@pytest.mark.parametrize(
    ("upset", "options", "status", "complaint"),
    [
        (lambda pi: pi.stand_in("id", "echo 1000"), (), 1, "needs root"),
        (lambda pi: pi.stand_in("dpkg", "echo armhf"), (), 1, "64-bit"),
        (lambda pi: (pi.root / BOOT).unlink(), (), 1, "not Raspberry Pi OS"),
        (lambda _: None, ("--country", "UK"), 2, "Did you mean --country GB?"),
        (lambda _: None, ("--country", "germany"), 2, "Did you mean --country DE?"),
        (lambda _: None, ("--country", "XX"), 2, "two letters"),
        (lambda _: None, ("--country",), 2, "two letters"),
        (lambda _: None, ("--display", "lcd"), 2, "ssd1306, sh1106 or ssd1309"),
        (lambda _: None, ("--force",), 2, "no option --force"),
    ],
)
def test_the_wrong_machine_or_call_is_refused_untouched(pi, upset, options, status, complaint):
    upset(pi)
    before = pi.files()
    done = pi.run("install.sh", *options)
    assert (done.returncode, complaint in done.stderr, pi.files()) == (status, True, before)
    assert not pi.called("apt-get")


def offer_firmware(pi, status):
    folder = "/lib/firmware/cypress/cyfmac43455-sdio"
    lines = [f"Status: {status}", *(f"Alternative: {folder}-{each}.bin" for each in FIRMWARES)]
    pi.stand_in("update-alternatives", "\n".join(f'echo "{line}"' for line in lines))


def test_the_radio_gets_the_firmware_that_takes_most_phones_until_the_hotspot_goes(pi):
    install(pi)
    pi.restart()
    offer_firmware(pi, "auto")
    assert install(pi).endswith("sudo reboot\n")
    assert pi.called("update-alternatives --set")[0].endswith("cyfmac43455-sdio-minimal.bin")
    pi.restart()
    assert "reboot" not in install(pi)
    install(pi, "--no-hotspot")
    assert pi.called("update-alternatives --auto cyfmac43455-sdio.bin")


def test_a_radio_firmware_that_the_owner_chose_stays(pi):
    offer_firmware(pi, "manual")
    install(pi)
    assert not pi.called("update-alternatives --set")
    install(pi, "--uninstall")
    assert not pi.called("update-alternatives")
