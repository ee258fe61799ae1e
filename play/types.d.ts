// The server's replies, as src/replies.rs makes them. Lists are in the order of the players.

type Colour = "red" | "green" | "blue" | "yellow" | "purple";
type Target = Colour | "rainbow" | "arrow" | "leader";
type Land = "top" | "under" | "push";
type Explanation = { en: string; ru: string };
/** What a card does. Only one that the rules define is `custom`. */
type CardEffect = {
  target: Target;
  steps: number;
  riders: "carry" | "leave" | "shed";
  land: Land;
  custom?: { name: string; text: Explanation };
};
type SpecialStone = { field: number; steps: number; land?: Land; stop: boolean; text: Explanation };
/** The fields from the start to the cabbage, each tower from the bottom up. */
type Board = Colour[][];
type Move = { card: string; turtle: Colour };
/** A turn without a play is a pass. A stand-in plays at random for a bot that has faulted; old logs do not say when. */
type Turn = { player: number; play: Move | null; stand_in?: "surely" | "perhaps" };
/** Height counts the turtles underneath. */
type Spot = { field: number; height: number };
/** Turtles that move together, from the bottom up. `path` is where the bottom one stands at first, and after each hop. */
type MovingGroup = {
  turtles: Colour[];
  path: Spot[];
  onto: Colour | null;
  under: Colour | null;
  /** The hops that it waits for. */
  delay: number;
  /** The stone that it sets off. */
  stone: number | null;
};
/** All that a move does on the track. The first group is the one that the card lifts. A pass has no groups. */
type Motion = MovingGroup[];
type LegalMove = { turtle: Colour; motion: Motion };
/** A card without moves is blocked, because of where its turtle stands. */
type CardInHand = { card: string; moves: LegalMove[]; blocked_on: BlockedOn | null };
type BlockedOn = "start" | "cabbage" | "locked" | "elsewhere";
type Player = { name: string | null; person: boolean; cheat: boolean; forfeited: boolean };
/** `turn` counts from 1. A fault at the game's end has none. */
type Fault = { turn: number | null; cause: string };
/** A player who forfeits has no place, and a fault if the log gives one. */
type Place = { role: Colour; place: number | null; points: number; fault: Fault | null };
type Result = { stalled: boolean; places: Place[]; recorded?: boolean };
type Secrets = { player: number; role: Colour; hand: CardInHand[] };
type Hint = { beliefs: number[][]; ratings: (Move & { points: number })[] };
type Mistake = { better: Move; lost: { mean: number; low: number; high: number } };
type NewPlayer = { person: string } | { bot: string };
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
  cabbage: "open" | "locked";
  deck: Record<string, number>;
  custom_cards: Record<string, CardEffect>;
  /** The custom cards of the deck, with the five colours of one taken together. */
  custom_families: { name: string; text: Explanation }[];
  special_stones: SpecialStone[];
}

interface Lobby {
  instance: number;
  /** Anybody else is told of no bot, log or invitation. */
  is_host: boolean;
  rules: Rules;
  sizes: number[];
  bots: OfferedBot[];
  max_games: number;
  suggested: { players: number; games: number; bots: string[] };
  log: { name: string; games: number; records: boolean; changed: boolean; rules: Rules } | null;
  /** There is one if the server listens for phones. */
  invitation: Invitation | null;
}

interface Table {
  id: string;
  players: Player[];
  phones: boolean;
  games: number;
  game: number;
  turn: number;
  phase: "seating" | "reveal" | "turn" | "over";
  actor: number | null;
  open_roles: Colour[] | null;
  board: Board;
  /** The motion of the last turn. */
  motion: Motion;
  history: Turn[];
  cards_left: number;
  results: Result[];
  scores: number[];
}

/** `qr` has the rows of the QR code, with 1 for a dark square. */
type Invitation = { address: string; code: string; qr: string[] };
/** A person is `awaited` until they have seen their turtle, or have asked for the next game. */
type SeatState = Player & { empty: boolean; awaited: boolean };
/** The table that the code leads to. */
type Offer = { table: string; seats: SeatState[] };
type Seat = { table: string; secret: string };

/** All that one screen shows of a table with phones. The host's has no `you` and no `secrets`. */
interface TableScreenState {
  version: number;
  table: Table;
  seats: SeatState[];
  /** The id of the table at which the same people play again. */
  successor: string | null;
  you: number | null;
  secrets: Secrets | null;
}

/** As much of a table as the menu shows. */
type TableSummary = Pick<Table, "id" | "players" | "game" | "games" | "turn">;

interface Review {
  number: number;
  rules: Rules;
  players: Player[];
  history: Turn[];
  /** The game before each turn, and after the last. Each has the motion that led to it. */
  frames: { board: Board; motion: Motion; hands: string[][] }[];
  result: Result;
}

interface ListedGame {
  /** The count of games before it in the file. */
  ordinal: number;
  number: number;
  players: (Player & { role: Colour; points: number; won: boolean })[];
}

interface LogPage {
  games: ListedGame[];
  /** Where to go on in the same direction. */
  next: number | null;
  total: number;
  per_page: number;
}

/** Where a page of the log begins: `from` a game on, or `before` it. */
type LogStart = { direction: "from" | "before"; ordinal: number };

/** What a screen is given. `signal` is aborted when the user leaves it. */
interface ScreenContext {
  root: HTMLElement;
  lobby: Lobby;
  signal: AbortSignal;
  /** The bot whose games of the log the user has asked for, or empty. */
  bot: string;
}
