import inspect
import io
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import time
import typing
from pathlib import Path

import pandas as pd
import pytest
from conftest import COMMAND, command, command_results, without_run

import shell_sprint as ss
from shell_sprint import _types

# The binary that cargo built, as against the command that comes with the module.
BINARY = os.environ.get("SHELL_SPRINT_BINARY", COMMAND)
STUDY = {"bot": "greedy", "games": 500, "seed": 1}
STUDY_FLAGS = "--bot greedy --games 500 --seed 1"
CALLS = {
    "run neural greedy random --games 1k --series 2 --seed 1 --rules classic --set points=[5,1] --set hand=3": lambda: (
        ss.run(
            "neural",
            ["greedy", "random"],
            games=1e3,
            series=2,
            seed=1,
            rules="classic",
            set={"points": [5, 1], "hand": 3},
        )
    ),
    "compare greedy child --players all --field random --field child --seed 1": lambda: ss.compare(
        "greedy", "child", players="all", field=["random", "child"], seed=1
    ),
    "tune greedy --vary mistakes=0,0.5 --games 2k --seed 1": lambda: ss.tune(
        "greedy", vary={"mistakes": [0, 0.5]}, games="2k", seed=1
    ),
    f"balance --table child --table greedy --no-card-values {STUDY_FLAGS}": lambda: ss.balance(
        table=["child", "greedy"], no_card_values=True, **STUDY
    ),
    f"sweep --vary stones=4,6 --vary points=[3,2,1],[5,1] {STUDY_FLAGS}": lambda: ss.sweep(
        vary={"stones": range(4, 8, 2), "points": [[3, 2, 1], [5, 1]]}, **STUDY
    ),
    f"search --goal turns=..40 --cards 50..53 --vary deck.arrow+=0..9 {STUDY_FLAGS}": lambda: ss.search(
        goal={"turns": "..40"}, cards=range(50, 54), vary="deck.arrow+=0..9", **STUDY
    ),
    "series greedy random --points 5,3 --target 90% --games 2k --seed 1": lambda: ss.series(
        "greedy", "random", points=[5, 3], target=0.9, games=2000, seed=1
    ),
    "league . --with greedy --with random --players 2 --games 50 --seed 1": lambda: ss.league(
        Path("."), with_=["greedy", "random"], players=2, games=50, seed=1
    ),
}


@pytest.mark.parametrize("line", CALLS)
def test_the_digits_the_text_and_the_main_table_are_the_command_lines(line):
    result = CALLS[line]()
    assert without_run(result.to_dict()) == command_results(line, BINARY)
    assert str(result) == command(line).stdout
    table = pd.read_csv(io.StringIO(command(f"{line} --format csv").stdout))
    frame = result.to_frame()
    assert list(frame.columns) == list(table.columns)
    numbers = frame.select_dtypes("number").columns
    pd.testing.assert_frame_equal(frame[numbers], table[numbers], check_dtype=False, check_exact=True)
    assert len(numbers) > 2 and all(len(table.columns) for table in result.tables.values())


def test_a_log_is_reviewed_and_shards_merge():
    whole = ss.run("greedy", "random", games=40, seed=1, log="games.jsonl")
    review = ss.review("games.jsonl", bot="random")
    assert without_run(review.to_dict()) == command_results("review games.jsonl --bot random", BINARY)
    for shard in "01":
        ss.run("greedy", "random", games=40, seed=1, shard=f"{shard}/2", out=shard)
    assert ss.merge("0", "1")["strategies"] == whole["strategies"]


def test_balance_takes_games_that_were_played():
    own = ss.balance(bot="random", games=100, seed=1, log="games.jsonl")
    played = ss.balance(from_=Path("games.jsonl"), bot="greedy", games=1000, seed=1)
    assert played["turns"] == own["turns"] != played["bots_play"]["turns"]


@pytest.mark.parametrize("name", "run compare tune balance sweep search series league review merge".split())
def test_every_flag_is_a_typed_keyword(name):
    parameters = inspect.signature(getattr(ss, name)).parameters
    shared = getattr(_types, re.search(r"types\.(\w+)", parameters["flags"].annotation)[1])
    keywords = {key for key, it in parameters.items() if it.kind is it.KEYWORD_ONLY} | set(
        typing.get_type_hints(shared)
    )
    flags = set(re.findall(r"^(?:  -\w, | {6})--([a-z-]+)", command(f"help {name}").stdout, re.MULTILINE))
    keywords = {key.rstrip("_").replace("_", "-") for key in keywords}
    assert flags - {"help", "format", "dry-run"} <= keywords
    assert keywords - flags <= {"progress", "resume"} or name == "merge"


def test_records_are_arrays_that_add_up_and_survive_a_resume():
    def run(games):
        return ss.run("-a=greedy", "random", games=games, seed=1, records=True, out="out", resume=True)

    run(100)
    result = pickle.loads(pickle.dumps(run(300)))
    records = result.records
    assert result["run"]["resumed_games"] == 100 and len(records["game"]) == 600 and set(records["series"]) == {-1}
    assert records["points"][records["bot"] == "-a"].mean() == pytest.approx(result["strategies"][0]["points"]["mean"])
    assert len(ss.run("random", games=10, records=True).records["win"]) == 20
    assert os.listdir(".") == ["out"]
    with pytest.raises(AttributeError, match="records=True"):
        _ = ss.run("random", games=10).records


def test_the_rules_of_a_result_can_be_played_again():
    first = ss.run("greedy", games=100, seed=1, rules="classic", set=["deck.red+=0", "stones=5"])
    assert ss.run("greedy", games=100, seed=1, rules=first["rules"])["seats"] == first["seats"]
    assert ss.Game(rules=first["rules"]).rules == first["rules"]


@pytest.mark.parametrize(
    ("call", "line"),
    [
        (lambda: ss.run("gredy"), "run gredy"),
        (lambda: ss.run("greedy", games=-5), "run greedy --games=-5"),
        (lambda: ss.balance(set={"stones": 99}), "balance --set stones=99"),
        (lambda: ss.balance(deck="missing.csv"), "balance --deck missing.csv"),
        (lambda: ss.sweep(vary={"stones": range(10**12)}), "sweep --vary stones=0..999999999999"),
        (lambda: ss.Game(set={"stones": 99}), "rules --set stones=99"),
    ],
)
def test_bad_input_raises_the_command_lines_message(call, line):
    with pytest.raises(ValueError) as caught:
        call()
    refused = command(line)
    assert refused.returncode == 2 and len(str(caught.value)) > 20 and f"error: {caught.value}" in refused.stderr


def test_what_the_command_lines_parser_would_refuse_is_refused():
    with pytest.raises(ValueError, match="takes no --gams. Did you mean `games`"):
        ss.run("greedy", gams=5)
    with pytest.raises(ValueError, match="0 bots were named"):
        ss.run()


def test_a_notebook_gets_the_report_with_names_as_text():
    shown = ss.run('</iframe>"<b>=greedy', "random", games=10)._repr_html_()
    assert shown.count("<") == 2 and shown.count('"') == 8 and "&lt;svg" in shown


@pytest.mark.parametrize(
    "long_call",
    [
        lambda **flags: ss.run("greedy", "random", games=10**13, **flags),
        lambda **flags: ss.balance(set={"stones": 20}, games=10**9, **flags),
        lambda **flags: ss.run(f"exec:{sys.executable} hang.py", "random", move_time=600, **flags),
    ],
)
def test_ctrl_c_stops_a_call_while_other_threads_run_and_the_next_call_works(long_call):
    Path("hang.py").write_text("import time\ninput()\nprint('{}', flush=True)\ntime.sleep(600)")
    threading.Timer(1.0, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        long_call()
    assert ss.run("greedy", "random", games=100)["games"] == 100


def test_progress_is_told_and_an_exception_keeps_the_games_so_far(capsys):
    def stop(progress):
        if progress.games:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        ss.run("greedy", games=10**13, progress=stop)
    assert caught.value.result["partial"] and caught.value.result["games"] > 0

    threading.Timer(1.5, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ss.run("greedy", games=10**13, progress=True)
    assert re.search(r"run: [0-9,]+ games", capsys.readouterr().err)


def test_the_command_stops_on_a_signal_and_submits_itself():
    with subprocess.Popen([COMMAND, "run", "greedy", "--games=1e13", "--out=out"], stdout=subprocess.PIPE) as process:
        while not Path("out/checkpoint.json").exists():
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert str(COMMAND) in command("slurm --print --shards 2 run greedy --out shards").stdout


@pytest.mark.parametrize(
    ("package", "code"),
    [("pandas", "result.to_frame()"), ("pettingzoo", "ss.env()"), ("gymnasium", "ss.VectorEnv(2)")],
)
def test_each_extra_is_needed_only_for_its_own_part(package, code):
    hide = "import sys; sys.modules.update(pandas=None, pettingzoo=None, gymnasium=None)"
    script = f"{hide}; import shell_sprint as ss; from shell_sprint import *; result = run('greedy', games=2); {code}"
    error = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr.splitlines()[-1]
    assert error.startswith("ImportError") and f"pip install {package}" in error


def test_the_module_has_the_binarys_version():
    assert command("--version", BINARY).stdout.split() == ["shell-sprint", ss.__version__]
