"""Games to test on, set up through the API alone."""

ME, OPEN = {"kind": "SEAT_KIND_PLAYER"}, {"kind": "SEAT_KIND_OPEN"}
EASY = {"kind": "SEAT_KIND_BOT", "bot": "easy"}


def position(**more):
    """Three seats that own every third territory. Seat 1 is to play, with 30 troops on Alaska."""
    return {"owners": [1, 2, 3] * 14, "troops": [30] + [3] * 41, "turn_seat": 1, **more}


def started(host, *guests, rules=None, position=None):
    """The id of a game of the host and its guests, in that order."""
    setup = {"position": position} if position else {}
    game_id = host.CreateGame(rules=rules or {}, seats=[ME] + [OPEN] * len(guests), **setup)
    game_id = game_id["game"]["id"]
    for guest in guests:
        guest.JoinGame(game_id=game_id)
    host.StartGame(game_id=game_id)
    return game_id


def pass_turn(player, game_id):
    """Places the reserve and ends the turn, with no chance involved. Gives both responses."""
    place = player.GetGame(game_id=game_id)["game"]["legal"]["place"]
    troops = {place["territories"][0]: place["troops"]}
    return [
        player.Play(game_id=game_id, command={"place": {"troops": troops}}),
        player.Play(game_id=game_id, command={"end_turn": {}}),
    ]


def finished(host, second, third):
    """The id of a game that the host has won after one turn."""
    game_id = started(host, second, third, position=position())
    pass_turn(host, game_id)
    for loser in (third, second):
        loser.Play(game_id=game_id, command={"resign": {}})
    return game_id


def command_from(legal, random):
    """One of the commands that `legal` lists, by a player who knows no rule but likes a fight."""
    pick = random.choice
    if legal["claim"]:
        return {"claim": {"territory": pick(legal["claim"])}}
    if legal["capitals"]:
        return {"choose_capital": {"territory": pick(legal["capitals"])}}
    if legal["trades"]:
        trade = pick(legal["trades"])
        bonus = pick(trade["bonus_territories"] or [""])
        return {"trade": {"cards": trade["cards"], "bonus_territory": bonus}}
    if place := legal.get("place"):
        return {"place": {"troops": {pick(place["territories"]): place["troops"]}}}
    if legal["defend_dice"]:
        return {"defend": {"dice": random.randint(1, legal["defend_dice"])}}
    if legal["occupy_troops"]:
        return {"occupy": {"troops": random.randint(0, legal["occupy_troops"])}}
    if reaches := legal["attacks"] or legal["fortifications"]:
        reach = pick(reaches)
        source = pick(reach["sources"])
        route = {"source": source, "target": pick([t for t in reach["targets"] if t != source])}
        if legal["fortifications"]:
            return {"fortify": {**route, "troops": 1}}
        if random.random() < 0.8:
            return {"attack": {**route, "blitz": True}}
    return {"end_attack": {}} if legal["end_attack"] else {"end_turn": {}}
