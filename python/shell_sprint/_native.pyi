from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

from ._display import Display
from ._policy import Policy
from ._types import Path, RulesGiven, Settings

__all__ = [
    "LARGEST_BATCH",
    "OBSERVATION_VERSION",
    "USUAL_BATCH",
    "VERSION",
    "Bot",
    "Game",
    "Games",
    "Move",
    "View",
    "layout",
    "main",
    "read_records",
    "rule_arguments",
    "run_job",
    "serve",
    "set_host",
]

VERSION: str
OBSERVATION_VERSION: int
USUAL_BATCH: int
LARGEST_BATCH: int

@final
class Move:
    """A card and the turtle that it is played on, such as `Move("rainbow+", "red")`."""
    def __new__(cls, card: str, turtle: str, _steps: int | None = None) -> Move: ...
    @property
    def card(self) -> str:
        """Such as `red++`."""
    @property
    def turtle(self) -> str:
        """The colour of the turtle that it is played on."""
    @property
    def steps(self) -> int:
        """Fields forward, which are negative for a backward card."""
    def __eq__(self, other: object, /) -> bool: ...
    def __lt__(self, other: Move, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class View:
    """A game as one seat sees it. It holds no secret, and does not change when the game goes on."""
    @property
    def seat(self) -> int:
        """This seat's number. Seat 0 moved first."""
    @property
    def seed(self) -> int | None:
        """In a view that a `Policy` is given, its source of randomness for this turn. Otherwise `None`."""
    @property
    def players(self) -> int:
        """The seats at the table."""
    @property
    def rules(self) -> dict[str, Any]:
        """Every key of the rules, as results hold them."""
    @property
    def role(self) -> str:
        """This seat's turtle."""
    @property
    def roles(self) -> list[str] | None:
        """Every seat's turtle if the roles are open, and else `None`."""
    @property
    def hand(self) -> list[str]:
        """This seat's cards."""
    @property
    def board(self) -> list[list[str]]:
        """The fields from the start to the cabbage, each a tower from the bottom up."""
    @property
    def history(self) -> list[tuple[int, Move | None]]:
        """The turns so far: each is a seat, and its move or `None` for a pass."""
    @property
    def series(self) -> dict[str, Any] | None:
        """In a series: its "game" counted from 0, the games that it is "of", and the "points" so far by seat."""
    @property
    def discards(self) -> dict[str, int]:
        """How many of each card have been played since the last shuffle."""
    @property
    def unseen(self) -> dict[str, int]:
        """How many of each card are in the pile and the other hands."""
    def legal_moves(self) -> list[Move]:
        """This seat's moves. There are none on another seat's turn."""
    def observation(self) -> dict[str, NDArray[Any]]:
        """The arrays `observation` and `action_mask`, as the environments give them."""
    def action_of(self, move: Move) -> int:
        """The number that this seat's actions have for a move."""
    def move_of(self, action: SupportsIndex) -> Move:
        """The move that an action of this seat stands for, legal or not."""
    def sample(self, seed: int | None = None, *, roles: dict[int, str] | None = None) -> Game:
        """A whole game that fits this view. `roles` maps seats to the turtles that you suppose them to own."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __copy__(self) -> View: ...
    def __deepcopy__(self, _memo: object) -> View: ...

@final
class Bot:
    """A built-in bot or an `onnx:` model, for one table size and one set of rules, that can be asked about a view."""
    def __new__(
        cls,
        name: str,
        players: int = 4,
        *,
        rules: RulesGiven | None = None,
        deck: Path | None = None,
        set: Settings | None = None,
    ) -> Bot: ...
    @property
    def name(self) -> str:
        """As it was given."""
    @property
    def players(self) -> int:
        """The seats at its table."""
    def choose(self, view: View, seed: int | None = None) -> Move | None:
        """Its move, or `None` if the seat must pass. The seed is the view's own by default, or else from `random`."""
    def values(self, view: View, seed: int | None = None) -> list[float]:
        """The points that it expects after each of `view.legal_moves()`, in their order."""
    def beliefs(self, view: View) -> list[dict[str, float]]:
        """For each seat, the chance that it owns each turtle."""

@final
class Game:
    """A game, with its secrets. The seed decides the roles and every card."""
    def __new__(
        cls,
        players: int = 4,
        *,
        seed: int | None = None,
        rules: RulesGiven | None = None,
        deck: Path | None = None,
        set: Settings | None = None,
    ) -> Game: ...
    @staticmethod
    def from_log(log: Path, game: int | None = None, turn: int | None = None) -> Game:
        """A game of a log as it stood before a turn, counted from 1. The defaults are the first game, and its end."""
    @property
    def players(self) -> int:
        """The seats at the table."""
    @property
    def rules(self) -> dict[str, Any]:
        """Every key of the rules, as results hold them."""
    @property
    def mover(self) -> int:
        """The seat whose turn it is."""
    @property
    def is_over(self) -> bool:
        """Whether the race has ended, or the game has stalled."""
    @property
    def stalled(self) -> bool:
        """Whether it stopped before the race was over. It is then ranked as it stands."""
    @property
    def roles(self) -> list[str]:
        """Each seat's turtle."""
    @property
    def hands(self) -> list[list[str]]:
        """Each seat's cards."""
    @property
    def board(self) -> list[list[str]]:
        """The fields from the start to the cabbage, each a tower from the bottom up."""
    @property
    def history(self) -> list[tuple[int, Move | None]]:
        """The turns so far: each is a seat, and its move or `None` for a pass."""
    @property
    def series(self) -> dict[str, Any] | None:
        """Where its series stood when it began, as a `View` gives it."""
    @property
    def points(self) -> list[float]:
        """Each seat's points. Before the end, they are what it would get if the game stopped here."""
    @property
    def wins(self) -> list[float]:
        """Each seat's share of the win, counted as the points are."""
    def deal(self, seed: int | None = None) -> None:
        """Deals a new game by the same rules, in place of this one."""
    def legal_moves(self) -> list[Move]:
        """The mover's moves. If there are none and the game is not over, the mover passes with `play(None)`."""
    def play(self, move: Move | SupportsIndex | None) -> None:
        """Takes the mover's turn. One that is not legal raises `ValueError`, and changes nothing."""
    def play_out(self, seed: int | None = None, *, bot: Bot | str | Sequence[Bot | str] | None = None) -> list[float]:
        """Plays to the end, and returns the points. Give one bot, or one for each seat. The default plays at random."""
    def copy(self) -> Game:
        """The same game, which goes on by itself. It will draw the same cards."""
    def view(self, seat: int | None = None) -> View:
        """What a seat can see. The default is the mover."""
    def observation(self, seat: int | None = None) -> dict[str, NDArray[Any]]:
        """The same as `view(seat).observation()`, but quicker."""
    def __copy__(self) -> Game: ...
    def __deepcopy__(self, _memo: object) -> Game: ...

@final
class Games:
    def __new__(
        cls, given: Mapping[str, Any], opponents: Sequence[str] | None, policies: Sequence[Policy], display: Display
    ) -> Games: ...
    @property
    def rules(self) -> dict[str, Any]: ...
    @property
    def has_begun(self) -> bool: ...
    def reset(self, seed: int) -> dict[str, NDArray[Any]]: ...
    def restart(self, marks: Sequence[bool]) -> dict[str, NDArray[Any]]: ...
    def observe(self) -> dict[str, NDArray[Any]]: ...
    def step(self, actions: NDArray[np.int64]) -> tuple[dict[str, NDArray[Any]], dict[str, Any]]: ...
    def secrets(self) -> dict[str, NDArray[Any]]: ...
    def view(self, game: int) -> View: ...
    def save(self) -> tuple[int, str]: ...
    def load(self, pickled: tuple[int, str]) -> None: ...

def layout(definitions: int) -> tuple[int, list[tuple[str, int, int, int]]]: ...
def main(program: str, arguments: Sequence[str]) -> int: ...
def run_job(
    command: str, given: Sequence[tuple[str, str | None]], policies: Sequence[Policy], display: Display
) -> tuple[tuple[str, str, str, dict[str, dict[str, list[Any]]]] | None, BaseException | None]: ...
def read_records(path: Path) -> dict[str, NDArray[Any]]: ...
def rule_arguments(rules: RulesGiven | None, deck: Path | None, set: Settings | None) -> list[tuple[str, str]]: ...
def serve(policy: Policy, lines: Iterable[str], write: Callable[[str], object]) -> None: ...
def set_host(program: Path, arguments: Sequence[str], module: Path) -> None: ...
