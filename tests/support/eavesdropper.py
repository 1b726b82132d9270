"""Stands between a test's browser and its table, and keeps every byte, as a recorder would."""

import io
import re
import socket
import threading
from contextlib import suppress

import numpy as np
from PIL import Image

_PICTURE = re.compile(rb"Content-Type: image/(png|jpeg).*?\r\n\r\n", re.DOTALL)


class Eavesdropper:
    """The table sees whoever connects to `port` as coming from `address`, one of 127.0.0.0/8."""

    def __init__(self, table_port, address):
        self._table, self._address = ("127.0.0.1", table_port), address
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self.port = self._listener.getsockname()[1]
        self.sent, self.received = [], []
        """Each has the bytes of each connection."""
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    @property
    def everything(self):
        return b"\n".join([*self.sent, *self.received])

    def posts(self):
        """Gives the path, the key and the body of each POST."""
        post = rb"POST (\S+) HTTP.*?Bearer (\w+).*?\r\n\r\n(\{.*?\})"
        for stream in self.sent:
            for found in re.findall(post, stream, re.DOTALL):
                yield tuple(part.decode() for part in found)

    def pictures(self):
        for stream in self.received:
            for start in _PICTURE.finditer(stream):
                picture = Image.open(io.BytesIO(stream[start.end() :]))
                yield np.array(picture.convert("RGB"))

    def _accept(self):
        with suppress(OSError):
            while True:
                browser = self._listener.accept()[0]
                table = socket.create_connection(self._table, source_address=(self._address, 0))
                self._sockets += [browser, table]
                for way in ((browser, table, self.sent), (table, browser, self.received)):
                    threading.Thread(target=_carry, args=way, daemon=True).start()


def _carry(source, target, streams):
    streams.append(kept := bytearray())
    with suppress(OSError):
        while chunk := source.recv(1 << 16):
            kept += chunk
            target.sendall(chunk)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)
