"""The `quadrille` command."""

import signal
import sys

from . import _native


def main() -> None:
    # The commands handle Ctrl-C themselves, and Python would only notice it once they had returned.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(sys.argv[1:]))


if __name__ == "__main__":
    main()
