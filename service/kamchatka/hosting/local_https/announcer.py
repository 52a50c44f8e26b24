"""Answers for a `.local` name by multicast DNS, on the network of one address."""

import sys

from zeroconf import Error, IPVersion, ServiceInfo, Zeroconf

_SERVICE = "_https._tcp.local."


class Announcer:
    def __init__(self, host_name: str, port: int) -> None:
        self._host_name, self._port = host_name, port
        self._address: str | None = None
        self._responder: Zeroconf | None = None

    @property
    def is_announcing(self) -> bool:
        return self._responder is not None

    def announce(self, address: str | None) -> None:
        """None withdraws the name."""
        if address == self._address:
            return
        self._address = address
        if self._responder:
            self._responder.close()
            self._responder = None
        if address:
            try:
                self._responder = self._start(address)
            except (OSError, RuntimeError, Error) as error:
                print(
                    f"kamchatka: cannot announce {self._host_name} ({error}). "
                    f"Phones will install the app from {address}, and lose it if that changes.",
                    file=sys.stderr,
                )

    def _start(self, address: str) -> Zeroconf:
        service = ServiceInfo(
            _SERVICE,
            f"{self._host_name.removesuffix('.local')}.{_SERVICE}",
            self._port,
            server=f"{self._host_name}.",
            parsed_addresses=[address],
        )
        responder = Zeroconf([address], ip_version=IPVersion.V4Only)
        try:
            # The name is random, so there is no need to wait and see whether another has it.
            responder.register_service(service, cooperating_responders=True)
        except BaseException:
            responder.close()
            raise
        return responder
