"""A proxy on loopback that can go silent without closing anything, as real ones do."""

import socket
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, target_port):
        self._target = ("127.0.0.1", target_port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self._callers, self._targets, self._muted = [], [], set()
        threading.Thread(target=self._accept, daemon=True).start()

    @property
    def connections(self):
        return len(self._callers)

    def lose_replies(self):
        """On the connections that are open now. Requests still get through."""
        self._muted |= set(self._targets)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for end in [self._listener, *self._callers, *self._targets]:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                caller, _ = self._listener.accept()
                target = socket.create_connection(self._target)
                self._callers.append(caller)
                self._targets.append(target)
                for ends in ((caller, target), (target, caller)):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if source not in self._muted:
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
