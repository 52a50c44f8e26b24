"""Where `serve` can be reached, which changes when the machine gets another address."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from kamchatka.hosting import network
from kamchatka.hosting.local_https.site import Site

LOOK_SECONDS = 2


class Whereabouts:
    def __init__(self, public_url: str, host: str, site: Site | None) -> None:
        self._public_url, self._host, self.site = public_url, host, site
        self.url = ""
        self.look()

    def look(self) -> bool:
        """Whether the public URL has changed."""
        url = network.current_url(self._public_url)
        if self.site:
            named = urlsplit(url).hostname
            addresses = network.served_addresses(self._host)
            self.site.follow(sorted(addresses, key=lambda address: address != named))
        changed, self.url = url != self.url, url
        return changed

    @contextmanager
    def followed(self, on_change: Callable[[], None]) -> Iterator[None]:
        stop = threading.Event()
        thread = threading.Thread(target=self._follow, args=(stop, on_change), daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def _follow(self, stop: threading.Event, on_change: Callable[[], None]) -> None:
        failing = False
        while not stop.wait(LOOK_SECONDS):
            try:
                if self.look():
                    on_change()
            except OSError as error:
                if not failing:
                    # The terminal may be what is gone.
                    with suppress(OSError):
                        said = f"cannot keep the address and certificate current: {error}"
                        print(f"kamchatka: {said}. Still trying.", file=sys.stderr)
                failing = True
            else:
                failing = False
