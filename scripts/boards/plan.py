"""Reads a plan: a board's names, bonuses and placements. README.md has the format."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from kamchatka.boards.drawing import Lane
from kamchatka.boards.identity import id_from
from kamchatka.mapmaking.drawing import Retouch

Table = dict[str, Any]


def read_plan(name: str) -> Table:
    plan = tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
    if "after" in plan:
        base = read_plan(plan["after"])
        plan["pieces"] = base["pieces"] | plan["pieces"]
        plan["retouch"] = {k: base["retouch"][k] + own for k, own in plan["retouch"].items()}
    for continent in plan["continents"]:
        continent["id"] = id_from(continent["names"]["en"])
        for english, territory in continent["territories"].items():
            territory.setdefault("en", english)
            territory.update(id=id_from(english), name=english, continent=continent["id"])
    return plan


def territories_of(plan: Table) -> Iterator[Table]:
    for continent in plan["continents"]:
        yield from continent["territories"].values()


def names_of(plan: Table) -> dict[str, dict[str, str]]:
    names = {t["id"]: {code: t[code] for code in plan["title"]} for t in territories_of(plan)}
    return names | {f"continent:{c['id']}": c["names"] for c in plan["continents"]}


def retouch_of(plan: Table) -> Retouch:
    def flat(curve: list[list[int]]) -> tuple[int, ...]:
        return tuple(np.ravel(curve).tolist())

    return Retouch(
        size=tuple(plan["size"]),
        badges=plan.get("badges", {}),
        labels=plan.get("labels", {}),
        tints={c["id"]: c["tint"] for c in plan["continents"] if "tint" in c},
        lanes={tuple(ends.split("-")): flat(c) for ends, c in plan.get("curves", {}).items()},
        gates=[Lane(g["source"], g["target"], flat(g["curve"])) for g in plan.get("gates", [])],
        compass=plan.get("compass"),
        water_detail=3,
    )
