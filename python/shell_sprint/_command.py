"""The command `shell-sprint`, as pip installs it."""

import signal
import sys

from . import _native


def main() -> int:
    # The command deals with Ctrl-C itself. Python would only take note of it until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(sys.argv[0], sys.argv[1:])
