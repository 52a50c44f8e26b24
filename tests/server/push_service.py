"""A push service on loopback that is also the browsers behind it, so it can decrypt."""

import base64
import json
import os
import threading
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from kamchatka.server.players.subscriptions import base64url


@dataclass
class Delivery:
    endpoint: str
    headers: Message
    notification: dict

    @property
    def claims(self):
        payload = self.headers["Authorization"].split(".")[1]
        return json.loads(base64.urlsafe_b64decode(payload + "=="))


class MockPushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.connections = 0
        self.deliveries = []
        # By endpoint: the (status, headers) of its next answers. After those it accepts.
        self.answers = {}
        self.browsers = {}

    def subscription(self):
        """The fields of a SubscribePushRequest, for a new browser."""
        endpoint = f"{self.origin}/send/{len(self.browsers)}"
        key, auth = self.browsers[endpoint] = (
            ec.generate_private_key(ec.SECP256R1()),
            os.urandom(16),
        )
        point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return {"endpoint": endpoint, "p256dh": base64url(point), "auth": base64url(auth)}

    @property
    def received(self):
        return [delivery.notification for delivery in self.deliveries]

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        endpoint = self.server.origin + self.path
        key, auth = self.server.browsers[endpoint]
        sealed = self.rfile.read(int(self.headers["Content-Length"]))
        plain = http_ece.decrypt(sealed, private_key=key, auth_secret=auth, version="aes128gcm")
        status, headers = (self.server.answers.get(endpoint) or [(201, {})]).pop(0)
        self.server.deliveries.append(Delivery(endpoint, self.headers, json.loads(plain)))
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
