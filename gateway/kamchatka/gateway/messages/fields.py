"""marshmallow fields that take what proto3 JSON allows, and say what they wanted instead."""

import re
from typing import Any

from google.protobuf.descriptor import EnumDescriptor
from marshmallow import ValidationError, fields

INT32_MIN, INT32_MAX = -(2**31), 2**31 - 1
MAX_ITEMS = 1000

_DIGITS = re.compile(r"\s*-?[0-9]{1,400}\s*")


class QueryText(str):
    """A query parameter, which has no type of its own."""


class Int32(fields.Integer):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if isinstance(value, str) and _DIGITS.fullmatch(value):
            value = int(value.strip())
        if type(value) not in (int, float):
            raise ValidationError("must be a whole number")
        if value < INT32_MIN or value > INT32_MAX:
            raise ValidationError(f"is out of range: no number here may pass {INT32_MAX:,}")
        if value % 1 != 0:
            raise ValidationError("must be a whole number")
        return int(value)


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if isinstance(value, QueryText):
            value = {"true": True, "1": True, "false": False, "0": False}.get(value.lower())
        if not isinstance(value, bool):
            raise ValidationError("must be true or false")
        return value


class Text(fields.String):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError("must be a string")
        try:
            return value.encode().decode()
        except UnicodeEncodeError:
            raise ValidationError("is not valid UTF-8") from None


class Choice(fields.Field[int]):
    """An enum's name or number. Its prefix and letter case do not matter: "classic" will do."""

    def __init__(self, enum: EnumDescriptor, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.enum = enum
        self._prefix = enum.values[0].name.removesuffix("UNSPECIFIED")

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(value) is int and any(value == known.number for known in self.enum.values):
            return value
        if isinstance(value, str) and value.isascii():
            name = self._prefix + re.sub("[ -]", "_", value.strip().upper()).removeprefix(
                self._prefix
            )
            for known in self.enum.values:
                if known.name == name:
                    return known.number
        names = ", ".join(known.name for known in self.enum.values if known.number)
        raise ValidationError(f"must be one of {names}")


class Items(fields.List[Any]):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError("must be a list")
        if len(value) > MAX_ITEMS:
            raise ValidationError(f"has more than {MAX_ITEMS:,} items")
        return super()._deserialize(value, *args, **kwargs)


class Entries(fields.Dict):
    """A map. Unlike its parent, it reports an error at the key itself."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise ValidationError("must be an object")
        if len(value) > MAX_ITEMS:
            raise ValidationError(f"has more than {MAX_ITEMS:,} entries")
        assert self.key_field and self.value_field
        entries: dict[Any, Any] = {}
        for key, item in value.items():
            try:
                entries[self.key_field.deserialize(key)] = self.value_field.deserialize(item)
            except ValidationError as error:
                raise ValidationError({key: error.messages}) from None
        return entries
