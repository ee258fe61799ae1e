// The server's replies, as src/replies.rs makes them. Lists are by player.

type Colour = "red" | "green" | "blue" | "yellow" | "purple";
type Target = Colour | "rainbow" | "arrow";
/** The fields from the start to the cabbage, each tower from the bottom up. */
type Board = Colour[][];
type Move = { card: string; turtle: Colour };
/** A turn without a play is a pass. */
type Turn = { player: number; play: Move | null };
/** A card in a hand, and the turtles that it could move now. */
type Held = { card: string; turtles: Colour[] };
type Player = { name: string | null; person: boolean; cheat: boolean; forfeited: boolean };
type Place = { role: Colour; place: number | null; points: number };
type Result = { stalled: boolean; places: Place[]; recorded?: boolean };
type Secrets = { player: number; role: Colour; hand: Held[] };
type Advice = { beliefs: number[][]; ratings: (Move & { points: number })[] };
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

interface LogPage {
  games: { place: number; game: number | null; bots: string[]; cheats: number[]; roles: Colour[]; points: number[] }[];
  total: number;
  per_page: number;
}

/** What a screen is given. `signal` is aborted when the user leaves it. */
interface Visit {
  root: HTMLElement;
  lobby: Lobby;
  signal: AbortSignal;
}
