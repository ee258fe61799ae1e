"""Starting `shell-sprint play`, and using its page as a person would."""

import json
import subprocess
from pathlib import Path

SIX_CARDS = Path(__file__).resolve().parents[2] / "benches/speed/six-cards.toml"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {**PHONE, "viewport": {"width": 640, "height": 360}}
# Whatever the table waits for a person to press. A guarded button is there a moment before it can be pressed.
ON_OFFER = ":is(.reveal button, .uncover, .playable, .choice, [data-key=pass], .side footer .primary):enabled"
# After this many milliseconds, a press is no longer the second half of a double one.
DOUBLE_PRESS_OVER = 750
# The page asks this often whether its server and its log are still the same.
POLL_TIME = 2500
# Gives the page a function `answered`, which waits until the server has answered every request.
COUNT_REQUESTS = """{
    const [pending, send] = [new Set(), fetch];
    window.fetch = (...request) => {
        const response = send(...request);
        const read = response.then((it) => it.clone().text()).catch(() => {}).then(() => pending.delete(read));
        pending.add(read);
        return response;
    };
    window.answered = async () => { while (pending.size) await Promise.all(pending); };
}"""
CUT_SHORT = """all => all
    .filter((name) => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 2)
    .map((name) => name.textContent)"""


class Screen:
    """One tab in a browser of its own. Tests skip the page's clock forward in place of sleeping."""

    def __init__(self, browser, address, device, **settings):
        self.context = browser.new_context(**device, **{"locale": "en-GB", **settings})
        self.context.clock.install()
        self.context.add_init_script(COUNT_REQUESTS)
        self.page = self.context.new_page()
        self.page.set_default_timeout(90_000)
        self.errors, self.requests = [], []
        self.page.on("console", lambda line: line.type in ("error", "warning") and self.errors.append(line.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.touch = device.get("has_touch", False)
        self.page.goto(address)

    def press(self, selector):
        """Presses the first match, late enough that it is no double press."""
        self.page.locator(selector).first.wait_for()
        self.skip()
        self.press_at_once(selector)

    def press_at_once(self, selector):
        target = self.page.locator(selector).first
        target.tap() if self.touch else target.click()

    def start_table(self, seats, people, bot="greedy", games=1, names=(), speed="instant"):
        self.page.select_option(".bar select", speed)
        self.press(f"[data-key=seats-{seats}]")
        self.press(f"[data-key=people-{people}]")
        for field, name in zip(self.page.locator(".players input").all(), names, strict=False):
            field.fill(name)
        for menu in self.page.locator(".players select").all():
            menu.select_option(bot)
        if games > 1:
            self.press("[data-key=games-2]")
            self.page.select_option("[data-key=length]", str(games))
        self.press("form .primary")

    def press_at(self, point):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*point)

    def middle(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def skip(self, milliseconds=DOUBLE_PRESS_OVER):
        """Moves the page's clock on, and runs the timers that come due."""
        self.context.clock.run_for(milliseconds)

    def elapse(self, milliseconds=DOUBLE_PRESS_OVER):
        """Skips time in which the server answers whatever it has been asked."""
        self.page.evaluate("answered()")
        self.skip(milliseconds)

    def stop_clock(self):
        """From now on only `skip` and `elapse` move the clock, so a busy machine cannot stretch a double press."""
        self.context.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 60)

    def moves_sent(self):
        return sum(url.endswith("/move") for url in self.requests)

    def wait(self):
        """Waits until the table needs a person, and takes presses again."""
        self.page.wait_for_function("selector => document.querySelector(selector) !== null", arg=ON_OFFER)
        self.skip()

    def play_until(self, selector, before_each=lambda: None):
        """Presses the first thing on offer until `selector` is on the screen."""
        for _ in range(2000):
            self.wait()
            if self.page.locator(selector).count():
                return
            before_each()
            self.press_at_once(ON_OFFER)
        raise AssertionError(f"{selector} never came")

    def shown_places(self):
        rows = self.page.eval_on_selector_all(".places li", "rows => rows.map(row => ({...row.dataset}))")
        return {row["role"]: float(row["points"]) for row in rows}

    def shown_board(self):
        pieces = self.page.eval_on_selector_all(".piece", "pieces => pieces.map(piece => ({...piece.dataset}))")
        return {piece["turtle"]: (int(piece["field"]), int(piece["height"])) for piece in pieces}


class Tab(Screen):
    """One server, and one browser tab on it."""

    def __init__(self, binary, browser, folder, arguments, device, **settings):
        self.binary, self.log = binary, folder / "games.jsonl"
        self.serve("0", arguments)
        super().__init__(browser, self.address, device, **settings)

    def serve(self, port, arguments):
        command = [self.binary, "play", "--port", port, "--no-open", "--log", self.log, *arguments]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.server.stdout.readline().strip()

    def close(self):
        self.context.close()
        self.server.terminate()
        self.server.communicate()

    def verified_games(self):
        return verified_games(self.binary, self.log)


def verified_games(binary, log):
    subprocess.run([binary, "verify", log], check=True, stdout=subprocess.DEVNULL)
    return [json.loads(line) for line in log.read_text().splitlines()[1:]]


def write_log(binary, log, *arguments, games=20):
    command = [binary, "run", "--games", str(games), "--log", log, "--force", *arguments]
    subprocess.run(command, check=True, capture_output=True)


def places_of(game):
    return dict(zip(game["roles"], game["points"], strict=True))


def board_of(game):
    towers = enumerate(game["board"])
    return {turtle: (field, field and height) for field, tower in towers for height, turtle in enumerate(tower)}
