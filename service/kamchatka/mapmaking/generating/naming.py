"""Invented names. Each continent has a tongue of its own, so that its names sound related."""

import re
from dataclasses import dataclass

from kamchatka.mapmaking.generating.stream import Stream

_LENGTHS = range(4, 10)
# Two names that begin alike are mistaken for each other.
_DISTINCT_START = 4
_STUTTER = re.compile(r"(..).?\1|[aeiouy]{3}|[^aeiouy]{4}|(.)\2\2|aa|ii|uu|yy")
# Parts of rude words in the app's three languages, and of a few that are known everywhere.
_RUDE = re.compile(
    "anal|anus|arse|ass|bast|bitch|boll|bon[ek]|boob|bum|butt|cac|chin[kc]|chuj|cip|clit|coc|cok"
    "|coon|crap|cul|cum|cun|cyc|dago|damn|debil|dick|dik|dild|dong|drit|dup|dyk|fa[eg]|fan|fart"
    "|fec|fek|fit|fiut|f[ou][ck]|gay|gook|gown|hell|helv|hitl|homo|hor[ae]|horn|huj|idio|jap|jav[el]"
    "|jeb|jew|jiz|kak|kik|klan|kne?[pu]l?l|krap|kuk|kum|kun|kur[vw]|kut|lesb|mer?d[ae]|milf|mong"
    "|moron|naz|neg[er]|nig|orga|orgy|paki|pe[dn][aeio][lsf]|pedo|pi[ck][ck]|pierd|pis|piz|poo|porn"
    "|prick|pub|pul[el]|pus|put|rap[ei]|rass|retar|rum?p|satan|scro|semen|se[xk]s?|sh[ai][gt]|slut"
    "|sperm|spi[ck]|sra|su[ck][ack]|tard|test|tis|tit|turd|twat|urin|vag|vulv|wank|whor|wog|wop"
)


@dataclass(frozen=True)
class Tongue:
    """Each part of a word, as choices with spaces between them."""

    starts: str
    vowels: str
    middles: str
    endings: str


TONGUES = (
    Tongue(
        "b br d dr f g gr h k r s sk st t v",
        "a e i o o u",
        "l ld m n nd r rn rv sk v",
        "mark vik dal heim land holm by und ard en",
    ),
    Tongue(
        "al b c c d fl l m p s t tr v",
        "a a e e i o",
        "l ll m n nt r rr s st v",
        "ia ona ara ento ano ora ina essa aro ica",
    ),
    Tongue(
        "h k k l m n p r t w",
        "a a e i o u ai",
        "h k l m n p r t",
        "ana oa ua ani iki olo eva ahi onu aru",
    ),
    Tongue(
        "b d j k kh m q r s sh t z",
        "a a a e i u",
        "b d h l m r rz sh z",
        "and ir ad esh un abad ar im ara ut",
    ),
    Tongue(
        "b br c d g gl gw k l m p tr w",
        "a e e i o y",
        "l n nn r rr th v dr",
        "wen more ick ey och wyn dale oran is eth",
    ),
    Tongue(
        "b d dr k kr l m p r sl st v z",
        "a e i o o u",
        "b d l m r sn st v z tr",
        "ova grad ina ec ava ets ovo any ik or",
    ),
    Tongue(
        "b d g j k l m n s t w z",
        "a a e i o u",
        "l mb nd ng nz r s w y",
        "ala esi ola uma ari ende ozi ewa ubu ani",
    ),
    Tongue(
        "d h k l m n p ph s t th x",
        "a e e i o y",
        "d l n r r s th nth str",
        "os ia on ea ara ene ys ope ake ion",
    ),
)


class Namer:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._starts: set[str] = set()

    def name(self, tongue: Tongue) -> str:
        while True:
            word = self._word(tongue)
            is_new = word[:_DISTINCT_START] not in self._starts
            if is_new and len(word) in _LENGTHS and not (_STUTTER.search(word) or is_rude(word)):
                self._starts.add(word[:_DISTINCT_START])
                return word.capitalize()

    def _word(self, tongue: Tongue) -> str:
        start, vowel, middle, ending = (
            self._stream.choice(choices.split())
            for choices in (tongue.starts, tongue.vowels, tongue.middles, tongue.endings)
        )
        if ending[0] not in "aeiouy" and (len(middle) > 1 or middle not in "lnr"):
            middle += self._stream.choice("aei")
        return ("" if self._stream.happens(0.1) else start) + vowel + middle + ending


def is_rude(word: str) -> bool:
    return bool(_RUDE.search(word.casefold()))
