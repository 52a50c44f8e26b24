"""A player who acts over REST, to set a scene for a browser or to play against one."""

import httpx

ME = {"kind": "SEAT_KIND_PLAYER"}
OPEN = {"kind": "SEAT_KIND_OPEN"}
BOT = {"kind": "SEAT_KIND_BOT", "bot": "easy"}


class RestPlayer:
    def __init__(self, url, name):
        self.url, self.token = url, ""
        created = self.ask("POST", "/v1/players", {"name": name})
        self.player, self.token = created["player"], created["token"]

    def ask(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        # Plain http on loopback: without `verify`, every call would load the certificates.
        options = {"headers": headers, "timeout": 60, "trust_env": False, "verify": False}
        options["content" if isinstance(body, bytes) else "json"] = body
        response = httpx.request(method, self.url + path, **options)
        assert response.is_success, response.text
        return response.json()

    def create(self, *seats, position=None, **rules):
        """Opens a lobby and gives its id. The setup is automatic unless the rules say otherwise."""
        body = {"seats": seats, "rules": {"setup": "SETUP_AUTOMATIC"} | rules}
        if position:
            body = {"seats": seats, "rules": rules, "position": position}
        return self.ask("POST", "/v1/games", body)["game"]["id"]

    def import_board(self, file):
        return self.ask("POST", "/v1/boards/import", file)["board"]

    def join(self, game_id):
        return self.ask("POST", f"/v1/games/{game_id}/join", {})["game"]

    def start(self, game_id):
        return self.ask("POST", f"/v1/games/{game_id}/start", {})["game"]

    def game(self, game_id, seat=0):
        return self.ask("GET", f"/v1/games/{game_id}?seat={seat}")["game"]

    def play(self, game_id, seat=0, **command):
        body = {"seat": seat, "command": command}
        return self.ask("POST", f"/v1/games/{game_id}/moves", body)["game"]

    def pass_turn(self, game_id):
        """Places the reserve on the first territory, and ends the turn."""
        place = self.game(game_id)["legal"]["place"]
        self.play(game_id, place={"troops": {place["territories"][0]: place["troops"]}})
        return self.play(game_id, end_turn={})
