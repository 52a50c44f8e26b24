"""A push service on loopback that is also the browsers behind it, so it can decrypt.

It refuses what RFC 8030 and RFC 8292 forbid, and what Apple or Google is known to refuse.
"""

import base64
import json
import os
import re
import threading
import time
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02

from kamchatka.server.players.subscriptions import base64url


def claims_of(authorization):
    return json.loads(base64.urlsafe_b64decode(authorization.split(".")[1] + "=="))


def objections(headers, body, origin):
    authorization, topic = headers["Authorization"], headers.get("Topic", "")
    if not re.fullmatch(r"vapid t=[\w.-]+, ?k=[\w-]{87}", authorization):
        return ["authorization"]
    claims = claims_of(authorization)
    contact = re.fullmatch(r"(?:mailto:\S+@|https://)([\w.-]+\.[a-z]+)(/\S*)?", claims["sub"])
    demands = {
        "signature": Vapid02.verify(authorization),
        "aud": claims["aud"] == origin,
        # The service's clock may be an hour from the sender's.
        "exp": type(claims["exp"]) is int and 3600 < claims["exp"] - time.time() < 23 * 3600,
        "sub": contact and not contact[1].endswith((".local", ".invalid")),
        "TTL": headers.get("TTL", "").isdigit() and int(headers["TTL"]) <= 28 * 86_400,
        "Topic": re.fullmatch(r"[\w-]{0,32}", topic) and len(topic) % 4 != 1,
        "Urgency": headers.get("Urgency", "normal") in ("very-low", "low", "normal", "high"),
        "Content-Encoding": headers["Content-Encoding"] == "aes128gcm",
        "size": len(body) <= 4096,
    }
    return [name for name, met in demands.items() if not met]


@dataclass
class Delivery:
    endpoint: str
    headers: Message
    notification: dict
    time: float

    @property
    def claims(self):
        return claims_of(self.headers["Authorization"])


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
        if faults := objections(self.headers, sealed, self.server.origin):
            self._answer(400, {}, f"Bad {faults}")
            return
        plain = http_ece.decrypt(sealed, private_key=key, auth_secret=auth, version="aes128gcm")
        status, headers = (self.server.answers.get(endpoint) or [(201, {})]).pop(0)
        delivery = Delivery(endpoint, self.headers, json.loads(plain), time.monotonic())
        self.server.deliveries.append(delivery)
        self._answer(status, headers, "" if status < 300 else f"Refusal {status}\n{'.' * 999}")

    def _answer(self, status, headers, body):
        self.send_response_only(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
