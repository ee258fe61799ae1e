// The server's replies, as src/replies.rs makes them. Lists are by player.

type Colour = "red" | "green" | "blue" | "yellow" | "purple";
type Target = Colour | "rainbow" | "arrow";
/** The fields from the start to the cabbage, each tower from the bottom up. */
type Board = Colour[][];
type Move = { card: string; turtle: Colour };
/** A turn without a play is a pass. A stand-in plays at random for a bot that has faulted; old logs do not say when. */
type Turn = { player: number; play: Move | null; stand_in?: "surely" | "perhaps" };
/** A card in a hand, and the turtles that it could move now. */
type Held = { card: string; turtles: Colour[] };
type Player = { name: string | null; person: boolean; cheat: boolean; forfeited: boolean };
/** `turn` counts from 1. A fault at the game's end has none. */
type Fault = { turn: number | null; cause: string };
/** A player who forfeits has no place, and a fault if the log gives one. */
type Place = { role: Colour; place: number | null; points: number; fault: Fault | null };
type Result = { stalled: boolean; places: Place[]; recorded?: boolean };
type Secrets = { player: number; role: Colour; hand: Held[] };
type Advice = { beliefs: number[][]; ratings: (Move & { points: number })[] };
type Mistake = { better: Move; lost: { mean: number; low: number; high: number } };
type Chair = { person: string } | { bot: string };
type OfferedBot = { name: string; kind: string; cheat: boolean };

interface Rules {
  stones: number;
  hand: number;
  finishers: number;
  points: number[];
  cabbage_order: "top" | "bottom";
  stone_order: "top" | "bottom";
  arrow: "any" | "trailing";
  max_turns: number;
  roles: "secret" | "open";
  deck: Record<string, number>;
}

interface Lobby {
  instance: number;
  rules: Rules;
  sizes: number[];
  bots: OfferedBot[];
  max_games: number;
  suggested: { players: number; games: number; bots: string[] };
  log: { name: string; games: number; records: boolean; changed: boolean; rules: Rules } | null;
}

interface Table {
  id: string;
  players: Player[];
  games: number;
  game: number;
  turn: number;
  phase: "reveal" | "turn" | "over";
  actor: number | null;
  open_roles: Colour[] | null;
  board: Board;
  history: Turn[];
  /** The board as it was before the last turn. */
  board_before: Board;
  cards_left: number;
  results: Result[];
  scores: number[];
}

interface Review {
  number: number;
  rules: Rules;
  players: Player[];
  history: Turn[];
  /** The game before each turn, and after the last. */
  frames: { board: Board; hands: Held[][] }[];
  result: Result;
}

interface ListedGame {
  place: number;
  number: number;
  seats: { name: string | null; role: Colour; points: number; cheat: boolean; won: boolean; forfeited: boolean }[];
}

interface LogPage {
  games: ListedGame[];
  /** Where to go on in the same direction. */
  next: number | null;
  total: number;
  per_page: number;
}

/** Where a page of the log begins: `from` a place on, or `before` it. */
type LogStart = { way: "from" | "before"; place: number };

/** What a screen is given. `signal` is aborted when the user leaves it. */
interface Visit {
  root: HTMLElement;
  lobby: Lobby;
  signal: AbortSignal;
  /** The bot whose games of the log the user has asked for, or empty. */
  bot: string;
}
