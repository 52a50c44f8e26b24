"""What `serve` prints once it is ready."""

import io
import sys
from urllib.parse import urlsplit

import segno

from kamchatka.hosting.whereabouts import Whereabouts

_WHITE_ON_BLACK, _RESET = "\x1b[97;40m", "\x1b[0m"


def banner(where: Whereabouts, port: int, other_addresses: list[str], facts: dict[str, str]) -> str:
    url, site = where.url, where.site
    scanned = f"{url}/install" if site else url
    lines = ["", *_qr_code(scanned), "", f"Kamchatka is ready at {url}", ""]
    if site:
        facts = {
            "Install": f"{scanned}, where the QR code leads",
            "HTTPS": " or ".join(site.origins) or "no address of a local network to serve it on",
            "Root": f"{site.authority.title}, whose SHA-256 fingerprint is",
            "": site.authority.fingerprint[:47],
            " ": site.authority.fingerprint[48:],
        } | facts
    lines += [f"  {name:<9} {value}" for name, value in facts.items()]
    lines += ["", "If a phone cannot connect:"]
    if urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1"):
        lines.append("  - This address is for this machine alone. See --host and --public-url.")
    ports = f"ports {port}, {site.port} and UDP 5353" if site else f"port {port}"
    lines += [
        "  - Put it on the same Wi-Fi as this machine. A guest Wi-Fi often keeps devices apart.",
        f"  - Let {ports} through this machine's firewall, and turn off any VPN.",
    ]
    if other_addresses:
        others = " or ".join(other_addresses)
        lines.append(f"  - Try this machine's {others}, and give what works as --public-url.")
    if not site and url.startswith("http:"):
        lines += ["", "To let phones install the app, add --local-https."]
    return "\n".join([*lines, "", "Ctrl-C stops it. Games are kept.", ""])


def _qr_code(url: str) -> list[str]:
    code = segno.make(url, micro=False)
    if "utf" not in (sys.stdout.encoding or "").lower():
        return ["".join("  " if dark else "##" for dark in row) for row in code.matrix_iter(1, 2)]
    drawing = io.StringIO()
    code.terminal(drawing, border=2, compact=True)
    rows = drawing.getvalue().splitlines()
    # With its colours fixed, it scans from a light terminal too.
    return [f"  {_WHITE_ON_BLACK}{row}{_RESET}" if sys.stdout.isatty() else row for row in rows]
