"""The commands about games and boards."""

from typing import Annotated

import typer

from kamchatka.cli.admin.running import OWNER, AdminFlags, GameId, every_page
from kamchatka.cli.admin.wording import game_line
from kamchatka.cli.options import flag
from kamchatka.rules.refusal import counted
from kamchatka.v1 import admin_pb2 as pb


def games(
    flags: AdminFlags,
    unfinished: Annotated[
        bool, flag("unfinished", None, "Leave out those that have ended.")
    ] = False,
    player: Annotated[str, flag("player", "ID", "Only this player's.", show_default=False)] = "",
    after: Annotated[str, flag("after", "TOKEN", "The next 500.", show_default=False)] = "",
) -> None:
    """List the games, the last played first. A star marks whom a game waits for."""
    request = pb.ListAllGamesRequest(
        unfinished=unfinished, player_id=player, page_size=500, page_token=after.strip()
    )
    answer = flags.act(lambda controls: controls.games.ListAllGames(request, OWNER))
    more = answer.next_page_token and f". For more, add --after {answer.next_page_token}"
    flags.show(answer, *map(game_line, answer.games), counted(len(answer.games), "game") + more)


def stand_in(
    game_id: GameId,
    seat: Annotated[int, typer.Argument(metavar="SEAT", help="Its number.", min=1, max=99)],
    flags: AdminFlags,
) -> None:
    """Let a bot play a seat until its player comes back."""
    request = pb.SeatStandInRequest(game_id=game_id, seat=seat)
    answer = flags.act(lambda controls: controls.games.SeatStandIn(request, OWNER))
    flags.show(answer, f"Seat {seat} has a stand-in.")


def end(game_id: GameId, flags: AdminFlags) -> None:
    """Score a game as it stands, or call a lobby off."""
    request = pb.EndGameRequest(game_id=game_id)
    answer = flags.act(lambda controls: controls.games.EndGame(request, OWNER))
    flags.show(answer, "The game has ended.")


def delete(game_id: GameId, flags: AdminFlags) -> None:
    """Delete a game and its chat, for good."""
    request = pb.DeleteGameRequest(game_id=game_id)
    answer = flags.act(lambda controls: controls.games.DeleteGame(request, OWNER))
    flags.show(answer, "The game is deleted.")


def boards(flags: AdminFlags) -> None:
    """List the boards that were imported or generated."""
    request = pb.ListAllBoardsRequest(page_size=100)
    answer = flags.act(lambda controls: every_page(controls.boards.ListAllBoards, request))
    lines = [f"{b.id:<45}  {b.territory_count:>3} territories  {b.name}" for b in answer.boards]
    flags.show(answer, *lines, counted(len(lines), "board"))


def remove_board(
    board_id: Annotated[str, typer.Argument(metavar="BOARD")], flags: AdminFlags
) -> None:
    """Take a board off every list. Games that are on it go on."""
    request = pb.RemoveBoardRequest(board_id=board_id)
    answer = flags.act(lambda controls: controls.boards.RemoveBoard(request, OWNER))
    flags.show(answer, "The board is removed.")
