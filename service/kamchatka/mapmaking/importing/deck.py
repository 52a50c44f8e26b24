"""Gives a board the cards and missions of its .cards file."""

from dataclasses import replace

from kamchatka.boards.validation import MOST_MISSIONS, MOST_WILD_CARDS, is_possible
from kamchatka.mapmaking.importing.bundle import Bundle, path_of
from kamchatka.mapmaking.importing.formats.cards import ListedDeck, ListedMission, read_deck
from kamchatka.mapmaking.importing.formats.listing import Listing
from kamchatka.mapmaking.importing.formats.text import plain
from kamchatka.mapmaking.importing.warnings import Warnings
from kamchatka.mapmaking.limits import MAX_TEXT_BYTES, too_large
from kamchatka.rules import Board, Symbol
from kamchatka.rules.board import NO_WILD_CARDS
from kamchatka.rules.missions import HoldContinents, HoldTerritories, Mission
from kamchatka.rules.refusal import counted

_ENDINGS = (".cards",)
# Domination has six players.
_MOST_TARGET = 6


def with_deck(board: Board, listing: Listing, bundle: Bundle, warnings: Warnings) -> Board:
    if not listing.is_domination:
        return board
    named, line = listing.cards.name, listing.cards.line
    files = bundle.named(named, _ENDINGS) or bundle.guessed(_ENDINGS)
    if not files:
        if name := plain(path_of(named).name):
            detail = f"The cards file {name} is missing; the usual cards and missions are used."
            warnings.add("missing_cards", detail, name, line)
        return board
    name, data = files[0].name, files[0].read(MAX_TEXT_BYTES)
    if len(data) > MAX_TEXT_BYTES:
        raise too_large("text")
    deck = read_deck(data)

    carded, bad_cards = _with_cards(board, listing, deck)
    if any(territory.symbol for territory in carded.territories):
        board = carded
        if bad_cards:
            warnings.add("bad_cards", _left_out(name, "card", bad_cards), name, line)
    else:
        detail = f"{name} has no card for this map; the usual cards are used."
        warnings.add("bad_cards", detail, name, line)

    missions, bad_missions = _missions(board, listing, deck)
    if bad_missions:
        warnings.add("bad_mission", _left_out(name, "mission", bad_missions), name, line)
    return replace(board, missions=missions)


def _left_out(file_name: str, noun: str, lines: list[int]) -> str:
    return (
        f"{file_name} has {counted(len(lines), noun)} that cannot be used here,"
        f" first on its line {min(lines)}."
    )


def _with_cards(board: Board, listing: Listing, deck: ListedDeck) -> tuple[Board, list[int]]:
    """Also gives the lines that it leaves out."""
    numbers = {listed.number for listed in listing.territories}
    symbols: dict[int, Symbol] = {}
    bad_lines = deck.bad_card_lines + deck.wild_lines[MOST_WILD_CARDS:]
    for card in deck.cards:
        if card.territory in numbers and card.territory not in symbols:
            symbols[card.territory] = card.symbol
        else:
            bad_lines.append(card.line)
    territories = tuple(
        replace(territory, symbol=symbols.get(listed.number, Symbol.UNSPECIFIED))
        for territory, listed in zip(board.territories, listing.territories, strict=True)
    )
    wild_cards = min(len(deck.wild_lines), MOST_WILD_CARDS) or NO_WILD_CARDS
    return replace(board, territories=territories, wild_cards=wild_cards), bad_lines


def _missions(
    board: Board, listing: Listing, deck: ListedDeck
) -> tuple[tuple[Mission, ...], list[int]]:
    """Also gives the lines that it leaves out."""
    continent_ids = {
        listed.continent + 1: territory.continent
        for territory, listed in zip(board.territories, listing.territories, strict=True)
    }
    missions: dict[Mission, None] = {}
    for_own_colour: list[Mission] = []
    bad_lines = list(deck.bad_mission_lines)
    for listed in deck.missions:
        mission = _mission(listed, continent_ids)
        if not mission or not is_possible(mission, board) or len(missions) == MOST_MISSIONS - 1:
            bad_lines.append(listed.line)
            continue
        missions[mission] = None
        instead = Mission(territories=HoldTerritories(listed.territories))
        if listed.target and listed.troops <= 1 and is_possible(instead, board):
            for_own_colour.append(instead)
    # A seat that draws its own colour gets the first mission that asks for one troop on each
    # territory, so the one that the file gives for that case goes first.
    return tuple(dict.fromkeys([*for_own_colour[:1], *missions])), bad_lines


def _mission(listed: ListedMission, continent_ids: dict[int, str]) -> Mission | None:
    """None if no mission of ours has that meaning."""
    if listed.target:
        return Mission(destroy_seat=listed.target) if listed.target <= _MOST_TARGET else None
    if not listed.continents and not listed.any_continents:
        return Mission(territories=HoldTerritories(listed.territories, listed.troops or 1))
    if listed.territories:
        return None
    named = tuple(continent_ids.get(number, "") for number in dict.fromkeys(listed.continents))
    return Mission(continents=HoldContinents(named, listed.any_continents))
