"""A crowd that asks one thing of one game, all at once. It runs in a process of its own."""

import asyncio
import sys
from urllib.parse import urlsplit

import grpc
import uvloop

from tests.server.rpcs import QUICK_TO_RECONNECT, error_info, path_of, request_of

CALLERS = 200
_RETRY_SECONDS = 2


class Busy(Exception):
    pass


class Crowd:
    """Each public method is what one caller does."""

    def __init__(self, url, address, game_id):
        self._url, self._address, self._game_id = urlsplit(url), address, game_id

    async def export_rest(self, _number):
        await self._get("/export")

    async def export_grpc(self, _number):
        async with self._channel() as channel:
            async for _ in channel.unary_stream(path_of("ExportGame"))(self._request("ExportGame")):
                pass

    async def analysis_rest(self, _number):
        await self._get("/analysis")

    async def analysis_grpc(self, _number):
        async with self._channel() as channel:
            await channel.unary_unary(path_of("GetAnalysis"))(self._request("GetAnalysis"))

    async def pages(self, number):
        await self._get(f"/moves?after_version={1 + number % 40 * 1000}")

    async def versions(self, number):
        for step in range(5):
            await self._get(f"?version={1 + number * 200 + step * 37}")

    async def streams(self, _number):
        await self._get("/stream?after_version=1", until=b"id: 2001\n")

    def _channel(self):
        return grpc.aio.insecure_channel(self._address, QUICK_TO_RECONNECT)

    def _request(self, rpc):
        return request_of(rpc, game_id=self._game_id).SerializeToString()

    async def _get(self, route, until=None):
        reader, writer = await asyncio.open_connection(self._url.hostname, self._url.port)
        try:
            writer.write(
                f"GET /v1/games/{self._game_id}{route} HTTP/1.1\r\nHost: {self._url.netloc}\r\n"
                "Accept-Encoding: gzip\r\nConnection: close\r\n\r\n".encode()
            )
            head = await reader.readuntil(b"\r\n\r\n")
            if not head.startswith(b"HTTP/1.1 200"):
                body = await reader.read()
                raise Busy if b"SERVER_BUSY" in body else ConnectionError(body)
            seen = b""
            while part := await reader.read(1 << 20):
                if until and until in (seen := seen[-len(until) :] + part):
                    return
            if until:
                raise Busy
        finally:
            writer.close()


async def _refusals_until_served(ask, number):
    refusals = 0
    while True:
        try:
            await ask(number)
            return refusals
        except Busy:
            pass
        except grpc.RpcError as error:
            if error_info(error).reason != "SERVER_BUSY":
                raise
        refusals += 1
        await asyncio.sleep(_RETRY_SECONDS)


async def _main(kind, *where):
    ask = getattr(Crowd(*where), kind)
    print("starting", flush=True)
    async with asyncio.timeout(300):
        print(sum(await asyncio.gather(*(_refusals_until_served(ask, n) for n in range(CALLERS)))))


if __name__ == "__main__":
    uvloop.run(_main(*sys.argv[1:]))
