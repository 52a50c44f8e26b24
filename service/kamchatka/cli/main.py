"""The entry point. It imports next to nothing until it can answer Ctrl-C with one line."""

import os
import signal
import sys

_INTERRUPTED = 128 + signal.SIGINT


def main() -> None:
    # An import can swallow a KeyboardInterrupt or turn it into another error, and as yet there is
    # nothing to tidy up. A command that was started with Ctrl-C ignored goes on ignoring it.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, _quit_at_once)
    # Or gRPC's own log lines would stand before the one that names the cause.
    os.environ.setdefault("GRPC_VERBOSITY", "ERROR")
    from kamchatka.cli.commands import app_for
    from kamchatka.hosting.failure import Failure

    app = app_for(sys.argv[1:])
    try:
        signal.signal(signal.SIGINT, usual)
        app(prog_name="kamchatka")
    except Failure as failure:
        sys.exit(f"kamchatka: {failure}")
    except MemoryError:
        sys.exit("kamchatka: There is not enough memory.")
    except BaseException as error:
        if _began_with_ctrl_c(error):
            _say_interrupted()
            sys.exit(_INTERRUPTED)
        if isinstance(error, OSError) and error.filename is not None:
            sys.exit(f"kamchatka: {error.filename}: {error.strerror}.")
        raise
    finally:
        # Python's own shutdown would print a traceback.
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, signal.SIG_DFL)


def _began_with_ctrl_c(error: BaseException | None) -> bool:
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


def _say_interrupted() -> None:
    os.write(2, b"kamchatka: Interrupted.\n")


def _quit_at_once(_number: int, _frame: object) -> None:
    _say_interrupted()
    os._exit(_INTERRUPTED)
