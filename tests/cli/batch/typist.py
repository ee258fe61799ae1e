"""typist.py FILE COMMAND...: runs a command at a terminal, types Ctrl-C once FILE exists, and shows what came of it."""

import contextlib
import os
import pty
import select
import signal
import sys

child, terminal = pty.fork()
if child == 0:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.execvp(sys.argv[2], sys.argv[2:])

signal.alarm(60)
shown, has_typed = b"", False
# Linux ends a terminal's output with an error.
with contextlib.suppress(OSError):
    while True:
        if not has_typed and os.path.exists(sys.argv[1]):
            has_typed = os.write(terminal, b"\x03") > 0
        if select.select([terminal], [], [], 0.05)[0]:
            if not (more := os.read(terminal, 4096)):
                break
            shown += more
status = os.waitpid(child, 0)[1]
print(shown.decode(errors="replace"))
print(f"signal {os.WTERMSIG(status)}" if os.WIFSIGNALED(status) else f"status {os.WEXITSTATUS(status)}")
