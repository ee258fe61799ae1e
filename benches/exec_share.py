#!/usr/bin/env python3
"""The harness's own share of the CPU time of a run with an outside bot. Linux only.

python3 benches/exec_share.py target/release/shell-sprint
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path

RIDER = Path(__file__).resolve().parent.parent / "examples" / "rider.py"
GAMES = 2000


def cpu_seconds(command: list[str]) -> tuple[float, float]:
    """User and system time of the command's own process, and of the processes that it started."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        # Until it is reaped, the kernel keeps the two apart.
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(") ")[2].split()
    if process.returncode:
        sys.exit(f"{shlex.join(command)} failed")
    user, system, child_user, child_system = (int(ticks) / os.sysconf("SC_CLK_TCK") for ticks in fields[11:15])
    return user + system, child_user + child_system


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rider = f"rider=exec:{shlex.join([sys.executable, str(RIDER)])}"
    for others in (["greedy"], ["greedy"] * 3):
        for threads in (1, 2):
            flags = [f"--games={GAMES}", f"--threads={threads}", "--seed=1"]
            harness, bots = cpu_seconds([sys.argv[1], "run", rider, *others, *flags])
            table = " ".join(bot.partition("=")[0] for bot in [rider, *others])
            print(f"{table:27} --threads {threads}: {harness:.2f} s of {harness + bots:5.2f} s", end="")
            print(f" = {harness / (harness + bots):.1%}")


if __name__ == "__main__":
    main()
