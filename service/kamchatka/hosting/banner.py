"""What `serve` prints once it is ready."""

import io
import sys
from urllib.parse import urlsplit

import segno

_WHITE_ON_BLACK, _RESET = "\x1b[97;40m", "\x1b[0m"


def banner(public_url: str, port: int, other_addresses: list[str], facts: dict[str, str]) -> str:
    lines = ["", *_qr_code(public_url), "", f"Kamchatka is ready at {public_url}", ""]
    lines += [f"  {name:<9} {value}" for name, value in facts.items()]
    lines += ["", "If a phone cannot connect:"]
    if urlsplit(public_url).hostname in ("127.0.0.1", "localhost", "::1"):
        lines.append("  - This address is for this machine alone. See --host and --public-url.")
    lines += [
        "  - Put it on the same Wi-Fi as this machine. A guest Wi-Fi often keeps devices apart.",
        f"  - Let port {port} through this machine's firewall, and turn off any VPN.",
    ]
    if other_addresses:
        others = " or ".join(other_addresses)
        lines.append(f"  - Try this machine's {others}, and give what works as --public-url.")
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
