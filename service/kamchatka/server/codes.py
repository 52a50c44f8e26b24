"""Ids and codes that people read out and type: Crockford's base 32, five bits a character."""

import hashlib
import secrets
import unicodedata

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def clean_code(typed: str) -> str:
    """The code that was meant, whatever its case, spaces, dashes and look-alike letters."""
    if not typed.strip(ALPHABET):
        return typed
    plain = unicodedata.normalize("NFKC", typed[:200]).upper().translate(_LOOKALIKES)
    return "".join(character for character in plain if character.isalnum())


def grouped(code: str) -> str:
    """`ABCDEFGH` as `ABCD-EFGH`."""
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def digest(secret: str) -> str:
    """What is stored in place of a secret. They are random, so a plain hash will do."""
    return hashlib.sha256(secret.encode()).hexdigest()
