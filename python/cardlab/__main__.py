"""The `cardlab` command, and `python -m cardlab`."""

import signal
import sys

from cardlab import _native


def main() -> None:
    # The command handles Ctrl-C itself. Python's handler would only note it for later.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["cardlab", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
