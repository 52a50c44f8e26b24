"""A proxy on loopback that stands for a dishonest server: it rewrites what the API answers."""

import json
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

_NOT_PASSED_ON = {"accept-encoding", "connection", "content-length", "transfer-encoding"}


class LyingProxy(ThreadingHTTPServer):
    """`live` is given each message of a stream, and `log` each page of moves, to change."""

    def __init__(self, target_url):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target = urlsplit(target_url).netloc
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.live = self.log = lambda message: None
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        target = HTTPConnection(self.server.target, timeout=60)
        # Either end may hang up in the middle of a stream.
        with closing(target), suppress(OSError, HTTPException):
            target.request(self.command, self.path, body, _passed_on(self.headers))
            self._answer(target.getresponse())

    def do_POST(self):
        self.do_GET()

    def _answer(self, response):
        self.send_response_only(response.status)
        for name, value in _passed_on(response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        path = urlsplit(self.path).path if response.status == 200 else ""
        if path.endswith("/stream"):
            for line in response:
                told = line.startswith(b"data:")
                self.wfile.write(
                    b"data: %s\n" % _bent(line[5:], self.server.live) if told else line
                )
        elif path.endswith("/moves") and self.command == "GET":
            self.wfile.write(_bent(response.read(), self.server.log))
        else:
            self.wfile.write(response.read())

    def log_message(self, *_):
        pass


def _passed_on(headers):
    return {name: value for name, value in headers.items() if name.lower() not in _NOT_PASSED_ON}


def _bent(text, lie):
    message = json.loads(text)
    lie(message)
    return json.dumps(message).encode()
