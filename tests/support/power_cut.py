"""A card that keeps only what was synced, and a night played on it while the power is cut.

Run as a script with sync_hook.c preloaded. Before every sync, and after every change that the box
acknowledges, it saves the folder as a cut at that moment might leave it: each unsynced sector is
written, dropped or garbled, and names are as they are now or as at the last sync of a folder.
"""

import ctypes
import json
import os
import random
import shutil
import stat
import sys
import threading
from pathlib import Path

from dicetable.reports.archive import Archive
from dicetable.scoring.scorekeeper import Scorekeeper
from support.damage import files, teach
from support.nights import Clock, random_step, restore
from support.released import released_data

SECTOR = 512


class Card:
    def __init__(self, data, cuts, rng):
        self._data, self._cuts, self._rng = data, cuts, rng
        self._lock = threading.Lock()
        self._open = {}  # By inode, which an open file keeps from being used again.
        self._synced_names = self._names()
        self._synced = {inode: self._content(inode) for inode in self._open}
        self.acknowledged = []
        """For each cut, the last revision that was acknowledged before it."""
        self.revision = 0

    def sync(self, descriptor):
        self.cut()
        with self._lock:
            names, status = self._names(), os.fstat(descriptor)
            if stat.S_ISDIR(status.st_mode):
                self._synced_names = names
            elif status.st_ino in self._open:
                self._synced[status.st_ino] = self._content(status.st_ino)

    def cut(self):
        with self._lock:
            folder = self._cuts / str(len(self.acknowledged))
            self.acknowledged.append(self.revision)
            for name, inode in self._rng.choice([self._synced_names, self._names()]).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(self._surviving(inode))

    def _surviving(self, inode):
        old, new = self._synced.get(inode, b""), self._content(inode)
        if old == new or self._rng.random() < 0.4:
            return old
        size = self._rng.choice(
            [len(old), len(new), self._rng.randint(*sorted(map(len, (old, new))))]
        )
        torn = bytearray(old.ljust(size, b"\0")[:size])
        for start in range(0, size, SECTOR):
            sector = slice(start, min(start + SECTOR, size))
            if old[sector] != new[sector] and (roll := self._rng.random()) < 0.9:
                torn[sector] = new[sector].ljust(len(torn[sector]), b"\0")
                if roll < 0.05 and start >= len(old):
                    torn[sector] = self._rng.randbytes(len(torn[sector]))
        return torn

    def _content(self, inode):
        return os.pread(self._open[inode], os.fstat(self._open[inode]).st_size, 0)

    def _names(self):
        names = {}
        try:
            for path in sorted(self._data.rglob("*")):
                if stat.S_ISREG((status := path.stat()).st_mode):
                    if status.st_ino not in self._open:
                        self._open[status.st_ino] = os.open(path, os.O_RDONLY)
                    names[path.relative_to(self._data)] = status.st_ino
        except FileNotFoundError:  # Another thread renamed it meanwhile.
            return self._names()
        return names


def fingerprint(keeper):
    dice = {name: len(content) for name, content in files(keeper.data / "dice").items()}
    return json.dumps([keeper.view.published(), Archive(keeper.data).all_time().as_json(), dice])


def play(folder, hook, cuts, *, honest):
    """Upgrades the first release's folder, plays, restarts, restores a backup and plays on."""
    rng, data, backup = random.Random(5), released_data(folder), folder / "backup"
    shutil.rmtree(data / "dice")  # The real set would only make each copy slower.
    teach(data, "Red", b"the backup's")
    Archive(data).back_up(backup)
    teach(data, "Red", b"this box's own")
    card, shown = Card(data, folder / "cuts", random.Random(6)), {}

    def acknowledge():
        card.revision = keeper.view.revision
        card.cut()
        keeper.flush()
        shown[card.revision] = fingerprint(keeper)

    callback = ctypes.CFUNCTYPE(None, ctypes.c_int)(card.sync if honest else lambda _: None)
    ctypes.c_void_p.in_dll(hook, "sync_hook").value = ctypes.cast(callback, ctypes.c_void_p).value
    for third in (1, 2, 3):
        with Scorekeeper(data, clock=Clock()) as keeper:
            acknowledge()
            while len(card.acknowledged) < cuts * third / 3:
                if random_step(keeper, rng):
                    acknowledge()
            if third == 2:
                restore(keeper, backup)
                acknowledge()
    return {"acknowledged": card.acknowledged, "shown": shown}


if __name__ == "__main__":
    hook = ctypes.CDLL(os.environ["LD_PRELOAD"])
    folder, cuts, card = sys.argv[1:]
    print(json.dumps(play(Path(folder), hook, int(cuts), honest=card == "honest")))
