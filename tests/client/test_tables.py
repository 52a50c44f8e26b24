import asyncio
from contextlib import aclosing

from examples.greedy import Greedy
from kamchatka.client import AsyncClient, SeatRequest
from kamchatka.rules import Rules, SeatKind, Setup
from kamchatka.rules.commands import Resign
from tests.server.tables.listing import own_clock


def test_two_programs_find_each_other_and_meet_again_by_invitation(connect):
    ann, bo, clock = connect("Ann"), connect("Bo"), own_clock()
    opened = ann.find_game(turn_seconds=clock, rated=True)
    assert opened.id in [table.id for table in bo.list_tables()]
    assert next(bo.watch_tables())[0].rules.turn_seconds == clock
    game = bo.find_game(turn_seconds=clock, rated=True)
    assert (game.id, game.rated, game.round) == (opened.id, True, 1)
    (met,) = ann.list_opponents()
    lobby = ann.create_game(["me", "open"], Rules(turn_seconds=clock), listed=True)
    assert ann.invite_player(lobby, met.player_id).invited_player_ids == (bo.get_player().id,)


async def test_a_running_bot_says_yes_to_an_invitation(stack):
    async with AsyncClient(stack.grpc) as ann, AsyncClient(stack.grpc) as bot:
        await ann.create_player("Ann")
        await bot.create_player("Greedy")
        kept = SeatRequest(SeatKind.PLAYER, player_id=(await bot.get_player()).id)
        rules = Rules(setup=Setup.AUTOMATIC, turn_seconds=own_clock())
        lobby = await ann.create_game(["me", kept], rules, rated=True)

        async def resign_once_started():
            async with aclosing(ann.watch_game(lobby)) as updates:
                async for update in updates:
                    if update.game.round:
                        break
            await ann.play(lobby.id, Resign())

        async with aclosing(bot.run_bots(Greedy)) as ended:
            game, _ = await asyncio.gather(anext(ended), resign_once_started())
    assert game.winners == (game.viewer_seat,)
