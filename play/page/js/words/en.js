// The page's words in English. ru.js has the same keys.

/**
 * @typedef {object} MoveInWords
 * @property {Colour} turtle
 * @property {Colour[]} riders
 * @property {{backward: boolean, where: string} | null} way It is `null` if the turtle stays on its field.
 * @property {number | null} bouncedBy The stone that sends it on.
 * @property {Colour | null} onto
 * @property {Colour | null} under
 */

/** @type {Record<Target, string>} */
const NAMES = {
  red: "Red",
  green: "Green",
  blue: "Blue",
  yellow: "Yellow",
  purple: "Purple",
  rainbow: "Rainbow",
  arrow: "Arrow",
  leader: "Leader",
};

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) =>
  `${count.toLocaleString("en", { maximumFractionDigits: 2 })} ${noun}${count === 1 ? "" : "s"}`;
/** @type {(items: string[]) => string} */
const list = (items) => new Intl.ListFormat("en-GB").format(items);

export const en = {
  title: "Shell Sprint",
  taglines: {
    secret: "Five turtles, one cabbage, and nobody knows whose turtle is whose.",
    open: "Five turtles, one cabbage, and everybody can see whose turtle is whose.",
  },
  otherLanguage: "Русский",
  names: NAMES,
  start: "START",
  home: "Menu",
  close: "Close",
  back: "Back",
  speed: "Speed",
  speeds: { slow: "Slow", normal: "Normal", fast: "Fast", instant: "Instant" },

  newGame: "New game",
  seats: "Seats",
  people: "People",
  games: "Games",
  gamesInSeries: "Games in the series",
  oneGame: "One game",
  series: "Series",
  /** @type {(number: number) => string} */
  player: (number) => `Player ${number}`,
  /** @type {(number: number) => string} */
  nameOfSeat: (number) => `Name in seat ${number}`,
  /** @type {(number: number) => string} */
  botOfSeat: (number) => `Bot in seat ${number}`,
  /** What the built-in bots go by at a table, where that is not their name. */
  nicknames: new Map([
    ["greedy:mistakes=0.3", "careless"],
    ["neural:mistakes=0.3", "dreamy"],
  ]),
  /** @type {Record<string, string | undefined>} The menu lists the bots in this order, from the easiest up. */
  botKinds: {
    random: "plays at random",
    child: "very easy, like a young child",
    "greedy:mistakes=0.3": "very easy, often slips",
    greedy: "easy",
    "neural:mistakes=0.3": "clever, but often slips",
    learned: "medium",
    neural: "strong",
    mc: "strongest, reads your moves",
    cheat: "CHEAT: is told all roles",
    exec: "outside program",
  },
  cheat: "cheat",
  play: "Play",
  preparing: "The bots are warming up…",
  resume: "Back to your game",
  lastResults: "Your last results",
  giveUp: "Give up this game",
  confirmGiveUp: "Give up this game? You cannot come back to it.",
  waiting: "Waiting for the server",
  /** @type {(file: string) => string} */
  recordedIn: (file) => `Finished games are recorded in ${file}.`,
  /** @type {(file: string) => string} */
  notRecordedIn: (file) => `New games are not recorded in ${file}. The terminal says why.`,
  /** @type {(games: number) => string} */
  watchLog: (games) => `Watch the log: ${counted(games, "game")}`,

  screens: "Screens",
  onPhones: "Phones",
  onOneScreen: "One shared",
  joinsByPhone: "Joins by phone",
  qrCode: "The QR code that leads to this table",
  scanToJoin: "Scan to join",
  orOpen: "or, on the same network, open",
  andTypeCode: "and type the code",
  /** @type {(number: number) => string} */
  emptySeat: (number) => `Seat ${number} is empty`,
  giveToBot: "Give to a bot…",
  notReady: "not ready",
  /** @type {(name: string) => string} */
  freeSeat: (name) => `Free the seat of ${name}`,
  /** @type {(name: string) => string} */
  confirmFreeSeat: (name) => `Free the seat of ${name}? Whoever takes it next gets its turtle, cards and points.`,
  enterCode: "The code on the host's screen",
  join: "Join",
  yourName: "Your name",
  /** @type {(number: number) => string} */
  takeSeat: (number) => `Take seat ${number}`,
  waitingForTable: "Waiting for the host to open a table…",
  noEmptySeat: "Every seat is taken. The host can free one.",
  waitingForSeats: "Waiting for everybody to take a seat…",
  /** @type {(names: string[]) => string} */
  waitingFor: (names) => `Waiting for ${list(names)}…`,
  /** @type {(name: string) => string} */
  seatIsEmpty: (name) => `Waiting for somebody to take the seat of ${name}…`,
  hostPlaysAgain: "If the host plays again, you keep your seat.",
  reconnecting: "The server does not answer. Trying again…",

  /** @type {(game: number, games: number) => string} */
  gameOf: (game, games) => `Game ${game} of ${games}`,
  /** @type {(game: number) => string} */
  gameNumber: (game) => `Game ${game}`,
  secretRole: "Your secret turtle",
  /** @type {(name: string) => string} */
  onlyFor: (name) => `For ${name} alone`,
  lookAway: "Everybody else, look away.",
  drawRole: "One of the five is yours. Turn the card over.",
  showRole: "Show my turtle",
  /** @type {(colour: Colour) => string} */
  youAre: (colour) => `You are ${NAMES[colour]}!`,
  keepSecret: "Bring it to the cabbage, and keep it secret.",
  openTrack: "Open the track",
  hideAndPass: "Hide it and pass on",
  /** @type {(name: string) => string} */
  passScreen: (name) => `${name} is next. Everybody else, look away.`,
  /** @type {(name: string) => string} */
  showCards: (name) => `${name}: show my cards`,
  coverAgain: "Cover my cards",
  yourTurtle: "Your turtle",
  hidden: "Secret",
  /** @type {(colour: Colour) => string} */
  owns: (colour) => `owns ${NAMES[colour]}`,
  yourTurn: "Your turn. Pick a card.",
  /** @type {(name: string) => string} */
  turnOf: (name) => `${name}, pick a card.`,
  /** @type {(name: string) => string} */
  thinking: (name) => `${name} is thinking…`,
  pickTurtle: "Which turtle?",
  pickLastTurtle: "Several turtles are last. Which one?",
  otherCard: "Another card",
  mustPass: "None of your cards has a legal move, so you must pass. You keep your hand.",
  pass: "Pass",
  /** @type {(cards: number) => string} */
  pile: (cards) => counted(cards, "card"),
  /** @type {(target: Target, steps: number) => string} */
  card: (target, steps) => `${NAMES[target]}, ${Math.abs(steps)} ${steps > 0 ? "forward" : "back"}`,
  /** @type {(target: Target, field: BlockedOn) => string} */
  blocked: (target, field) => {
    const who = { ...NAMES, rainbow: "Every turtle", arrow: "The last turtle", leader: "The leading turtle" }[target];
    return {
      start: `${who} is on the start, and cannot go back.`,
      cabbage: `${who} is on the cabbage, and can go no further.`,
      locked: `${who} is on the cabbage, where no card can move it.`,
      elsewhere: "There is no turtle on which this card would do anything now.",
    }[field];
  },
  atStart: "on the start",
  atCabbage: "on the cabbage",
  /** @type {(field: number) => string} */
  atStone: (field) => `on stone ${field}`,
  toStart: "to the start",
  toCabbage: "to the cabbage",
  /** @type {(field: number) => string} */
  toStone: (field) => `to stone ${field}`,
  /** @type {(move: MoveInWords) => string} */
  moved: ({ turtle, riders, way, bouncedBy, onto, under }) => {
    const ending = onto ? `climbs on ${NAMES[onto]}` : under && `slips under ${NAMES[under]}`;
    if (!way) return `${NAMES[turtle]} ${ending ?? "stays where it is"}.`;
    const verb = bouncedBy ? `bounces off stone ${bouncedBy}` : way.backward ? "goes back" : "hops";
    const carrying = riders.length ? `, carrying ${list(riders.map((rider) => NAMES[rider]))}` : "";
    return `${NAMES[turtle]} ${verb} ${way.where}${carrying}${ending ? `, and ${ending}` : ""}.`;
  },
  /** @type {(turtles: Colour[], where: string) => string} */
  thrown: (turtles, where) =>
    `${list(turtles.map((turtle) => NAMES[turtle]))} ${turtles.length > 1 ? "tumble" : "tumbles"} back ${where}.`,
  passed: "no card has a legal move, so the turn is passed.",
  bottomUp: "from the bottom up",
  faulted: "faulted",
  /** @type {(name: string) => string} */
  fault: (name) => `${name} faulted. It plays this game out at random, for no points. The results will say why.`,
  standIn: {
    /** @type {(name: string) => string} */
    surely: (name) => `${name}'s random stand-in`,
    /** @type {(name: string) => string} */
    perhaps: (name) => `${name} or its random stand-in`,
  },

  hint: "Hint",
  noHint: "mc could not answer.",
  hintTitle: "What mc thinks",
  /** @type {(name: string) => string} */
  throughEyes: (name) => `It sees only what ${name} can see.`,
  ratings: "Points to expect from each move",
  beliefs: "Who owns which turtle?",
  played: "played",
  playedAtRandom: "played at random",
  trueRole: "A ring marks the true role.",
  trueRoleHere: "The true role",
  /** @type {(card: string, turtle: Colour) => string} */
  advised: (card, turtle) => `mc would play “${card}”${card.startsWith(NAMES[turtle]) ? "" : ` on ${NAMES[turtle]}`}.`,

  /** @type {(names: string[]) => string} */
  wins: (names) => (names.length === 1 ? `${names[0]} wins!` : `${list(names)} share the win!`),
  /** @type {(names: string[]) => string} */
  winsSeries: (names) => (names.length === 1 ? `${names[0]} wins the series!` : `${list(names)} share the series!`),
  noWinner: "Nobody wins",
  stalled: "The race stalled: everybody passed, or the turns ran out. It is ranked as it stands.",
  /** @type {(points: number) => string} */
  points: (points) => counted(points, "point"),
  tiedOnStart: "Turtles on the start tie, and share the points.",
  /** @type {(rival: Colour, above: boolean) => string} */
  inTower: (rival, above) => `${above ? "above" : "under"} ${NAMES[rival]}`,
  /** @type {(order: string) => string} */
  firstThere: (order) => `There the ${order} turtle ranks first.`,
  /** @type {(fault: Fault | null) => string} */
  forfeited: (fault) =>
    !fault
      ? "Forfeits for a fault. The log does not say when or why, so any of its moves may be a random stand-in's."
      : fault.turn === null
        ? `Forfeits for a fault after the last turn. The cause: ${fault.cause}`
        : `Forfeits for a fault on turn ${fault.turn}, and from there a stand-in moved at random. The cause: ${fault.cause}`,
  /** @type {(turn: number) => string} */
  goToTurn: (turn) => `Go to turn ${turn}`,
  /** @type {(turtles: Colour[]) => string} */
  unowned: (turtles) => `Not ranked, having no owner: ${list(turtles.map((turtle) => NAMES[turtle]))}.`,
  seriesScore: "Series score",
  total: "Total",
  nextGame: "Next game",
  playAgain: "Play again",
  review: "Step through this game",
  notRecorded: "This game could not be added to the log. The terminal says why.",

  /** @type {(turn: number, turns: number) => string} */
  turnNumber: (turn, turns) => `Turn ${turn} of ${turns}`,
  theEnd: "The end",
  /** @type {(name: string) => string} */
  toMove: (name) => `${name} to move`,
  /** @type {(name: string) => string} */
  lookAs: (name) => `See it as ${name}`,
  steps: {
    first: "To the start",
    back: "Step back",
    play: "Play",
    pause: "Pause",
    forward: "Step on",
    last: "To the end",
  },
  turn: "Turn",
  /** @type {(name: string) => string} */
  costliest: (name) => `Where ${name} lost most`,
  /** @type {(done: number, moves: number) => string} */
  judging: (done, moves) => `mc has checked ${done} of ${counted(moves, "move")}…`,
  /** @type {(least: string, most: string) => string} */
  lost: (least, most) => `lost ${least === most ? least : `${least} to ${most}`} points`,
  mistake: "mistake",
  noMistakes: "No move was clearly worse than mc's.",
  noOwnMoves: "No move is known to be this player's own.",
  aboutMistakes: "mc's ratings vary, so a turn counts only if repeated ratings all find a loss.",
  pickForMistakes: "Pick a player at the top to see the turns where they lost most.",
  gamesOf: "Games of",
  everybody: "everybody",
  show: "Show",
  /** @type {(games: number) => string} */
  searching: (games) => `Searched ${counted(games, "game")} so far…`,
  goToGame: "Go to game",
  go: "Go",
  earliest: "First",
  earlier: "Earlier",
  later: "Later",
  latest: "Last",
  /** @type {(game: number) => string} */
  noSuchGame: (game) => `The log has no game ${game}.`,
  /** @type {(bot: string) => string} */
  noGames: (bot) => (bot ? `The log has no games of “${bot}”.` : "The log has no games yet."),
  noMoreGames: "There are no more games this way.",

  tryAgain: "Try again",
  /** @type {Record<string, string | undefined>} */
  refusals: {
    offline: "The server does not answer. Is `shell-sprint play` still running?",
    missing: "This game is not on the server. It may have been given up.",
    elsewhere: "Another `shell-sprint play` has this game. Stop that one, or play there.",
    full: "Too many games are open. Finish one, or give one up in the menu.",
    log_changed: "The log has been replaced. To watch it or add to it, start `shell-sprint play` again.",
    unknown: "This browser has no seat here. To join, scan the QR code on the host's screen.",
    wrong_code: "That is not the code on the host's screen. It changes when the server starts.",
    codes: "Too many wrong codes. Wait a minute.",
    too_fast: "Too many requests. Wait a moment.",
    taken: "That seat is not empty. Pick another.",
    secret: "That stays secret until the game is over.",
  },

  rules: "Rules",
  deck: "The deck",
  customCards: "Special cards",
  specialStones: "Special stones",
  /** @type {(field: number) => string} */
  stone: (field) => `Stone ${field}`,
  /** @type {(rules: Rules) => [string, ...string[]][]} */
  rulebook: (rules) => [
    [
      "The race",
      `Five turtles cross ${counted(rules.stones, "stone")} to the cabbage. One of them is yours, and ${rules.roles === "open" ? "everybody knows" : "only you know"} which. Anybody may move any turtle.`,
    ],
    [
      "Towers",
      "A turtle that lands on another climbs on its shell. When a turtle moves, it carries all that sit above it. Only on the start do turtles stand apart.",
    ],
    [
      "Your turn",
      `You hold ${counted(rules.hand, "card")}. Play one, move the turtle, and draw one. If no card has a legal move, you must pass.`,
      `Each + is one stone forward, and each − is one back. No turtle goes back from the start, or on from the cabbage.${rules.cabbage === "locked" ? " A turtle on the cabbage stays there: no card can be played on it." : ""}`,
      rules.arrow === "any"
        ? "A rainbow moves any turtle. An arrow moves a turtle on the rearmost field; if there are several, you choose."
        : "A rainbow moves any turtle. An arrow moves the turtle that ranks last; on the start, you choose.",
    ],
    [
      "The finish",
      `The race ends as soon as ${counted(rules.finishers, "turtle")} ${rules.finishers === 1 ? "is" : "are"} on the cabbage. It stalls if everybody passes in a row, or after ${counted(rules.max_turns, "turn")}.`,
      `Only turtles with an owner are ranked, the furthest first. On the cabbage the ${rules.cabbage_order} turtle ranks first, and on a stone the ${rules.stone_order} one. Turtles on the start tie.`,
      `Points by place: ${rules.points.join(", ")}. In a series the most points win, and the first turn moves on by one player each game.`,
    ],
    [
      "Keys",
      "1 to 8 pick a card, and then 1 to 5 a turtle. Arrows, Tab and Enter work too. Esc puts the card back, or covers your hand, and H asks for a hint. In a finished game, ← and → step.",
    ],
  ],
};
