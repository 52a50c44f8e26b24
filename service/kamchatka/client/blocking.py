"""The blocking client: the calls of `AsyncClient`, run on a channel that never suspends them."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from functools import wraps
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from kamchatka.client.addresses import DEFAULT_ADDRESS
from kamchatka.client.asynchronous import AsyncClient
from kamchatka.client.channels import BlockingChannel

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class _NeverSuspending(AsyncClient):
    _flavour = BlockingChannel


def _finish(work: Awaitable[Result]) -> Result:
    try:
        next(work.__await__())
    except StopIteration as stop:
        result: Result = stop.value
        return result
    raise AssertionError("A call on a blocking channel has suspended.")


def _call(
    method: Callable[Concatenate[AsyncClient, Arguments], Awaitable[Result]],
) -> Callable[Concatenate["Client", Arguments], Result]:
    @wraps(method)
    def call(self: "Client", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return _finish(method(self._calls, *args, **kwargs))

    return call


def _stream(
    method: Callable[Concatenate[AsyncClient, Arguments], AsyncGenerator[Result, None]],
) -> Callable[Concatenate["Client", Arguments], Generator[Result, None, None]]:
    @wraps(method)
    def stream(
        self: "Client", /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Generator[Result, None, None]:
        items = method(self._calls, *args, **kwargs)
        try:
            while True:
                yield _finish(anext(items))
        except StopAsyncIteration:
            return
        finally:
            _finish(items.aclose())

    return stream


class Client:
    """One player's connection to a server. Threads may share it. The arguments: `AsyncClient`."""

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        *,
        token: str = "",
        tls: bool = False,
        ca_file: str | Path | None = None,
        timeout: float = 10,
        patience: float = 60,
        silence: float = 40,
    ) -> None:
        self._calls = _NeverSuspending(
            address,
            token=token,
            tls=tls,
            ca_file=ca_file,
            timeout=timeout,
            patience=patience,
            silence=silence,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def token(self) -> str:
        """Who the client is. Keep it, to be the same player in a later run."""
        return self._calls.token

    close = _call(AsyncClient.close)

    create_player = _call(AsyncClient.create_player)
    find_code = _call(AsyncClient.find_code)
    sign_in = _call(AsyncClient.sign_in)
    get_player = _call(AsyncClient.get_player)
    update_player = _call(AsyncClient.update_player)
    create_transfer_code = _call(AsyncClient.create_transfer_code)
    create_recovery_key = _call(AsyncClient.create_recovery_key)
    confirm_recovery_key = _call(AsyncClient.confirm_recovery_key)
    list_devices = _call(AsyncClient.list_devices)
    revoke_device = _call(AsyncClient.revoke_device)
    subscribe_push = _call(AsyncClient.subscribe_push)
    unsubscribe_push = _call(AsyncClient.unsubscribe_push)
    export_player = _call(AsyncClient.export_player)
    delete_player = _call(AsyncClient.delete_player)

    mute_player = _call(AsyncClient.mute_player)
    unmute_player = _call(AsyncClient.unmute_player)
    list_muted_players = _call(AsyncClient.list_muted_players)
    report_message = _call(AsyncClient.report_message)

    get_overview = _call(AsyncClient.get_overview)
    list_acts = _call(AsyncClient.list_acts)
    list_all_players = _call(AsyncClient.list_all_players)
    ban_player = _call(AsyncClient.ban_player)
    unban_player = _call(AsyncClient.unban_player)
    make_admin = _call(AsyncClient.make_admin)
    unmake_admin = _call(AsyncClient.unmake_admin)
    erase_player = _call(AsyncClient.erase_player)
    recover_player = _call(AsyncClient.recover_player)
    create_invite_code = _call(AsyncClient.create_invite_code)
    list_invite_codes = _call(AsyncClient.list_invite_codes)
    revoke_invite_code = _call(AsyncClient.revoke_invite_code)
    list_all_games = _call(AsyncClient.list_all_games)
    seat_stand_in = _call(AsyncClient.seat_stand_in)
    end_game = _call(AsyncClient.end_game)
    delete_game = _call(AsyncClient.delete_game)
    list_reports = _call(AsyncClient.list_reports)
    dismiss_report = _call(AsyncClient.dismiss_report)
    remove_message = _call(AsyncClient.remove_message)
    list_all_boards = _call(AsyncClient.list_all_boards)
    remove_board = _call(AsyncClient.remove_board)

    get_server = _call(AsyncClient.get_server)
    get_board = _call(AsyncClient.get_board)
    list_boards = _call(AsyncClient.list_boards)
    get_drawing = _call(AsyncClient.get_drawing)
    import_board = _call(AsyncClient.import_board)
    generate_board = _call(AsyncClient.generate_board)
    get_options = _call(AsyncClient.get_options)
    get_game = _call(AsyncClient.get_game)
    list_games = _call(AsyncClient.list_games)
    list_moves = _call(AsyncClient.list_moves)
    list_chat = _call(AsyncClient.list_chat)
    get_odds = _call(AsyncClient.get_odds)
    get_route_odds = _call(AsyncClient.get_route_odds)
    get_analysis = _call(AsyncClient.get_analysis)
    get_review = _call(AsyncClient.get_review)
    try_turn = _call(AsyncClient.try_turn)
    grade_turn = _call(AsyncClient.grade_turn)
    take_hint = _call(AsyncClient.take_hint)
    export_game = _call(AsyncClient.export_game)
    list_standings = _call(AsyncClient.list_standings)
    export_standings = _call(AsyncClient.export_standings)
    get_record = _call(AsyncClient.get_record)
    list_results = _call(AsyncClient.list_results)

    create_game = _call(AsyncClient.create_game)
    join_game = _call(AsyncClient.join_game)
    start_game = _call(AsyncClient.start_game)
    play = _call(AsyncClient.play)
    play_many = _call(AsyncClient.play_many)
    change_table = _call(AsyncClient.change_table)
    send_chat = _call(AsyncClient.send_chat)
    rematch = _call(AsyncClient.rematch)
    fork_game = _call(AsyncClient.fork_game)
    create_seat_code = _call(AsyncClient.create_seat_code)
    reclaim_seat = _call(AsyncClient.reclaim_seat)
    preview_seat_code = _call(AsyncClient.preview_seat_code)
    take_seat_back = _call(AsyncClient.take_seat_back)
    hide_game = _call(AsyncClient.hide_game)
    import_game = _call(AsyncClient.import_game)

    list_tables = _call(AsyncClient.list_tables)
    watch_tables = _stream(AsyncClient.watch_tables)
    find_game = _call(AsyncClient.find_game)
    list_opponents = _call(AsyncClient.list_opponents)
    invite_player = _call(AsyncClient.invite_player)

    run_bot = _call(AsyncClient.run_bot)
    watch_game = _stream(AsyncClient.watch_game)
    watch_games = _stream(AsyncClient.watch_games)
