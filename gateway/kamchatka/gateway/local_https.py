"""What plain http tells a guest about the HTTPS that `serve --local-https` adds."""

import json
from pathlib import Path

import flask

from kamchatka.gateway.settings import LocalHttps


def add_routes(app: flask.Flask, local: LocalHttps | None) -> None:
    @app.get("/root.crt")
    def root_certificate() -> flask.Response:
        if not local:
            flask.abort(404)
        # By this type, and only if it is no attachment, iOS offers to install it as a profile.
        return flask.Response(local.root.read_bytes(), mimetype="application/x-x509-ca-cert")

    @app.get("/local-https.json")
    def offer() -> flask.Response:
        return flask.jsonify(_read(local.offer) if local else {"origins": []})


def origins(local: LocalHttps) -> list[str]:
    return _read(local.offer)["origins"]


def _read(offer: Path) -> dict[str, list[str]]:
    try:
        return dict(json.loads(offer.read_bytes()))
    except (OSError, ValueError):
        return {"origins": []}
