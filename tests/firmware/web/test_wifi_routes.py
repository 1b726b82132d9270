from dicetable.app import wifi
from support.eventually import eventually
from support.fake_nmcli import FakeNmcli

HOME = "<b>Home</b>"


def test_the_host_joins_a_network_after_a_wrong_password(new_box, tmp_path, monkeypatch):
    nmcli = FakeNmcli(tmp_path, monkeypatch)
    nmcli.set(routers={HOME: {"password": "three dice", "security": "WPA2", "signal": 80}})
    monkeypatch.setattr(wifi, "GRACE_S", 0)
    monkeypatch.setattr(wifi, "LAST_SCAN", tmp_path / "none")
    new_box.serve(wifi=wifi.BoxWifi())

    def after(path, **fields):
        new_box.do(path, **fields)
        eventually(lambda: not new_box.get("/api/wifi").json["joining"])
        return new_box.get("/api/wifi").json

    refused = new_box.post("/api/wifi", {"name": HOME, "password": "short"})
    assert (refused.status, "8 to 63" in refused.error) == (422, True)
    status = after("/api/wifi", name=HOME, password="four dice")
    assert (status["hotspot"], status["reason"]) == (True, "wrong_password")
    assert status["problem"] == f"Could not join {HOME}: the password is wrong."
    status = after("/api/wifi", name=HOME, password="three dice")
    assert (status["current"], status["problem"]) == (HOME, None)
    assert status["networks"] == [{"name": HOME, "signal": 80, "secured": True}]
    assert after("/api/wifi/hotspot")["hotspot"]


def test_a_watcher_neither_sees_nor_changes_the_wifi(box):
    assert box.get("/api/wifi", key=box.keys.watch).status == 403
    assert box.post("/api/wifi", {"name": "Cafe"}, key=box.keys.watch).status == 403
    assert box.post("/api/wifi/hotspot", key=box.keys.watch).status == 403


def test_a_virtual_table_leaves_the_computers_networks_alone(box):
    assert box.get("/api/wifi").json["available"] is False
    assert box.post("/api/wifi", {"name": "Cafe"}).status == 422
