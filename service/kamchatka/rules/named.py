"""The base of the rules' enums."""

from enum import Enum, IntEnum


class Named(IntEnum):
    """Its number is the contract's, and it prints as its name: `Phase.ATTACK`, not 6."""

    __str__ = Enum.__str__

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)
