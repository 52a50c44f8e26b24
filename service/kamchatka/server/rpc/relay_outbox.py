"""What waits to go to a gateway on its relay. Equal parts of streams become one reply."""

import asyncio
from collections import deque

from kamchatka.relay.v1 import relay_pb2 as pb
from kamchatka.v1.game_service_pb2 import PlayRefusal

# Of streams, in one message. An answer to a move waits for no more than this.
_MOST_BYTES = 256 << 10


class _Reply:
    __slots__ = ("ids", "number", "outcome")

    def __init__(self, number: int, outcome: bytes | PlayRefusal | None) -> None:
        self.number = number
        self.outcome = outcome
        self.ids: list[int] = []


class Outbox:
    def __init__(self) -> None:
        self.filled = asyncio.Event()
        self._answers: list[_Reply] = []
        self._parts: deque[_Reply] = deque()
        self._by_content: dict[bytes, _Reply] = {}
        self._count = 0

    def answer(self, call_id: int, outcome: bytes | PlayRefusal) -> None:
        self._answers.append(reply := _Reply(0, outcome))
        reply.ids.append(call_id)
        self.filled.set()

    def add_part(self, call_id: int, outcome: bytes | PlayRefusal | None, after: int) -> int:
        """Answers with the reply's number, which the stream's next part must come `after`."""
        reply = self._by_content.get(outcome) if isinstance(outcome, bytes) else None
        if reply is None or reply.number <= after:
            self._count += 1
            self._parts.append(reply := _Reply(self._count, outcome))
            if isinstance(outcome, bytes):
                self._by_content[outcome] = reply
            self.filled.set()
        reply.ids.append(call_id)
        return reply.number

    def take(self) -> pb.RelayResponse:
        replies, self._answers, room = self._answers, [], _MOST_BYTES
        while self._parts and room > 0:
            replies.append(reply := self._parts.popleft())
            if isinstance(reply.outcome, bytes):
                room -= len(reply.outcome)
                self._by_content.pop(reply.outcome, None)
        if not self._parts:
            self.filled.clear()
        response = pb.RelayResponse()
        for reply in replies:
            if isinstance(reply.outcome, bytes):
                response.replies.add(ids=reply.ids, message=reply.outcome)
            else:
                response.replies.add(ids=reply.ids, refusal=reply.outcome)
        return response
