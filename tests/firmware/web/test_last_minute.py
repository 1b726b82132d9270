from support.recordings import replayed, told


def test_the_host_alone_saves_and_downloads_the_last_minute(new_box, tmp_path):
    box = new_box
    assert box.get("/api/last-minute.zip").status == 404
    box.start()
    box.do("/api/tray/lay", faces=["L", "C", "dot"])
    box.do("/api/press", button="ok")
    saved = box.do("/api/last-minute")["last_minute"]
    assert box.post("/api/last-minute", key=box.keys.watch).status == 403
    assert box.get("/api/last-minute.zip", key=box.keys.watch).status == 403
    (file := tmp_path / "minute.zip").write_bytes(box.get("/api/last-minute.zip").body)
    assert file.stat().st_size == saved["bytes"]
    assert told(replayed(file)) == ["C L dot"]
