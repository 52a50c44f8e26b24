"""A proxy on loopback that passes on no body until it has ended, as some tunnels do."""

import select
import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class HoldingProxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, target_url):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target = ("127.0.0.1", urlsplit(target_url).port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Relay(socketserver.BaseRequestHandler):
    """One request for each connection, so that an answer ends when the gateway hangs up."""

    def handle(self):
        browser, held, asked, headed = self.request, b"", False, False
        with suppress(OSError), socket.create_connection(self.server.target) as gateway:
            while True:
                ready = select.select([browser, gateway], [], [], 60)[0]
                data = ready and ready[0].recv(65536)
                if not data:
                    return browser.sendall(held) if ready[:1] == [gateway] else None
                if ready[0] is browser:
                    closing = data.replace(b"Connection: keep-alive", b"Connection: close", 1)
                    gateway.sendall(data if asked else closing)
                    asked = True
                    continue
                held += data
                if not headed and b"\r\n\r\n" in held:
                    head, _, held = held.partition(b"\r\n\r\n")
                    browser.sendall(head + b"\r\n\r\n")
                    headed = True
