"""Where in a game play stands."""

from kamchatka.rules.named import Named


class Phase(Named):
    UNSPECIFIED = 0
    LOBBY = 1
    CLAIM = 2
    DEPLOY = 3
    CHOOSE_CAPITAL = 4
    REINFORCE = 5
    ATTACK = 6
    DEFEND = 7
    OCCUPY = 8
    FORTIFY = 9
    FINISHED = 10


class Ending(Named):
    UNSPECIFIED = 0
    LAST_STANDING = 1
    MISSION = 2
    CAPITALS = 3
    ROUND_LIMIT = 4
    CALLED_OFF = 5
    AGREEMENT = 6
    MOVE_LIMIT = 7
    ABANDONED = 8
    SHARE = 9
    STOPPED = 10
