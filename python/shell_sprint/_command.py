"""The command `shell-sprint`, as pip installs it."""

import signal
import sys

from . import _native

# The sandbox shows a model's process this one file of the package, and no other package.
RUN_NATIVE_MODULE = """
import importlib.util, sys
spec = importlib.util.spec_from_file_location("_native", sys.argv[1])
module = importlib.util.module_from_spec(spec)
spec.loader.exec_module(module)
sys.exit(module.main("shell-sprint", sys.argv[2:]))
"""


def offer_as_host() -> None:
    """Lets the harness start the command in another process, which is how it plays a folder's `bot.onnx`."""
    if sys.executable:
        _native.set_host(sys.executable, ["-I", "-S", "-c", RUN_NATIVE_MODULE, _native.__file__], _native.__file__)


def main() -> int:
    # The command deals with Ctrl-C itself. Python would only take note of it until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(sys.argv[0], sys.argv[1:])
