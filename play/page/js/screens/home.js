// The menu, where a table is set up.

import { TURTLE_HEIGHT } from "../art/layout.js";
import { landscape } from "../art/scenery.js";
import { icon, iconButton, placed, turtle } from "../art/sprites.js";
import { html, redraw, setChildren, svg, withCode } from "../dom.js";
import { bar } from "../parts/bar.js";
import { botOptions } from "../parts/bots.js";
import { loadSetting, saveSetting } from "../storage.js";
import { closeTable, openTable, tablesToResume } from "../tables.js";
import { MAX_NAME, cleanName, namesOf, words } from "../words/index.js";

const USUAL_SERIES = 3;

/**
 * What the form holds. `names` and `bots` are in the order of the people and of the bots.
 * @typedef {object} TableForm
 * @property {number} instance
 * @property {boolean} phones
 * @property {number} seats
 * @property {number} people
 * @property {number} games
 * @property {string[]} names
 * @property {string[]} bots
 */

/**
 * The form as it was left. If that was on another server, whose bots and rules may differ, only the names are kept.
 * @param {Lobby} lobby
 * @returns {TableForm}
 */
function savedForm({ instance, suggested, invitation }) {
  /** @type {TableForm | null} */
  const saved = JSON.parse(loadSetting("plan") ?? "null");
  if (saved?.instance === instance) return saved;
  const bots = [0, 1, 2, 3].map((index) => suggested.bots[index % suggested.bots.length]);
  const [phones, seats] = [invitation !== null, suggested.players];
  return {
    instance,
    phones,
    seats,
    people: phones ? seats : 1,
    games: suggested.games,
    names: saved?.names ?? [],
    bots,
  };
}

function poster() {
  /** @type {Colour[]} */
  const tower = ["green", "red", "yellow"];
  return svg(
    "svg",
    { class: "poster", viewBox: "0 0 560 290", "aria-hidden": true },
    placed(landscape(560), 0, 130),
    placed("reeds", 14, 172),
    placed("lily", 150, 282),
    placed("lily-pad", 372, 286),
    ...[placed("stone", 70, 228), placed("stone", 190, 212), placed("stone", 310, 226)],
    ...[placed("flag", 516, 186), placed("cabbage", 464, 214)],
    placed(turtle("purple"), 68, 230),
    ...tower.map((colour, height) => placed(turtle(colour), 308 - (height % 2) * 4, 228 - height * TURTLE_HEIGHT)),
    svg("g", { transform: "translate(186 170) rotate(-12)" }, turtle("blue")),
  );
}

/**
 * A row of radio buttons.
 * @param {string} key
 * @param {string} legend
 * @param {[number, string][]} options
 * @param {number} chosen
 * @param {(value: number) => void} choose
 */
function choiceRow(key, legend, options, chosen, choose) {
  const radios = options.map(([value, label]) => {
    const radio = { type: "radio", name: key, checked: value === chosen, "data-key": `${key}-${value}` };
    return html("label", {}, html("input", { ...radio, onchange: () => choose(value) }), html("span", {}, label));
  });
  const group = html("div", { class: "segments", role: "radiogroup", "aria-label": legend }, ...radios);
  return html("div", { class: "row" }, html("span", {}, legend), group);
}

/**
 * @param {Lobby} lobby
 * @param {TableForm} form
 * @param {number} seat
 */
function playerField(lobby, form, seat) {
  if (seat < form.people && form.phones) return html("li", {}, icon("person"), words.joinsByPhone);
  if (seat < form.people) {
    const label = { "aria-label": words.nameOfSeat(seat + 1), placeholder: words.player(seat + 1) };
    const input = html("input", { ...label, value: form.names[seat], maxlength: MAX_NAME, autocomplete: "off" });
    input.addEventListener("input", () => (form.names[seat] = input.value));
    return html("li", {}, icon("person"), input);
  }
  const options = botOptions(lobby, form.bots[seat - form.people]);
  const menu = html("select", { "aria-label": words.botOfSeat(seat + 1) }, ...options);
  menu.addEventListener("input", () => (form.bots[seat - form.people] = menu.value));
  return html("li", {}, icon("bot"), menu);
}

/**
 * @param {Lobby} lobby
 * @param {TableForm} form
 * @param {(changes: Partial<TableForm>) => void} change
 */
function fields(lobby, form, change) {
  /** @type {(numbers: number[]) => [number, string][]} */
  const numbered = (numbers) => numbers.map((number) => [number, String(number)]);
  const seats = [...Array(form.seats).keys()];
  const series = form.games > 1 ? form.games : USUAL_SERIES;
  const lengths = Array.from({ length: lobby.max_games - 1 }, (_, index) => index + 2);
  const length = html(
    "select",
    { "aria-label": words.gamesInSeries, "data-key": "length" },
    ...lengths.map((games) => html("option", { selected: games === form.games }, String(games))),
  );
  length.addEventListener("change", () => change({ games: Number(length.value) }));
  /** @type {[number, string][]} */
  const kinds = [
    [1, words.oneGame],
    [2, words.series],
  ];
  const games = choiceRow("games", words.games, kinds, Math.min(form.games, 2), (kind) =>
    change({ games: kind === 1 ? 1 : series }),
  );
  if (form.games > 1) games.append(length);
  /** @type {[number, string][]} */
  const screens = [
    [1, words.onPhones],
    [0, words.onOneScreen],
  ];
  return [
    lobby.invitation &&
      choiceRow("phones", words.screens, screens, Number(form.phones), (phones) => change({ phones: phones === 1 })),
    choiceRow("seats", words.seats, numbered(lobby.sizes), form.seats, (count) =>
      change({ seats: count, people: Math.min(form.people, count) }),
    ),
    choiceRow("people", words.people, numbered(seats.map((seat) => seat + 1)), form.people, (people) =>
      change({ people }),
    ),
    html("ol", { class: "players" }, ...seats.map((seat) => playerField(lobby, form, seat))),
    games,
  ];
}

/**
 * @param {TableForm} form
 * @returns {NewPlayer[]}
 */
function playersOf({ phones, seats, people, names, bots }) {
  return Array.from({ length: seats }, (_, seat) => {
    const typed = !phones && cleanName(names[seat] ?? "");
    return seat < people ? { person: typed || words.player(seat + 1) } : { bot: bots[seat - people] };
  });
}

/**
 * The way back to a table, and a way to give it up.
 * @param {Lobby} lobby
 * @param {import("../tables.js").KnownTable} table
 */
function resumeRow(lobby, { id, players, game, games, turn, state }) {
  const progress = [games > 1 && words.gameOf(game + 1, games), state !== "finished" && `${words.turn} ${turn + 1}`];
  const about = [...progress.filter(Boolean), namesOf(players).join(", ")].join(" · ");
  const label = html("span", {}, state === "finished" ? words.lastResults : words.resume, html("small", {}, about));
  const giveUp = () => confirm(`${words.confirmGiveUp}\n${about}`) && closeTable(lobby, id).then(redraw, redraw);
  return html(
    "div",
    { class: "resume" },
    html("a", { class: "action", href: `#/tables/${id}` }, icon("play"), label),
    state === "begun" && iconButton("close", words.giveUp, giveUp),
  );
}

/** @param {ScreenContext} context */
export async function showHome({ root, lobby }) {
  const resumable = await tablesToResume(lobby);
  const [form, { log }] = [savedForm(lobby), lobby];
  const save = () => saveSetting("plan", JSON.stringify(form));
  const choices = html("div", { class: "fields", oninput: save });
  /** @param {Partial<TableForm>} changes */
  const change = (changes) => {
    setChildren(choices, ...fields(lobby, Object.assign(form, changes), change));
    save();
  };
  change({});
  const start = html("button", { class: "primary" }, words.play);
  const panel = html(
    "form",
    { class: "panel" },
    ...resumable.map((table) => resumeRow(lobby, table)),
    html("h2", {}, words.newGame),
    choices,
    start,
    log?.changed && html("p", { class: "notice" }, ...withCode(words.refusals.log_changed ?? "")),
    log?.changed === false &&
      html("p", { class: "aside" }, (log.records ? words.recordedIn : words.notRecordedIn)(log.name)),
    log && log.games > 0 && html("a", { class: "action", href: "#/log/0" }, icon("eye"), words.watchLog(log.games)),
  );
  const tagline = html("p", {}, words.taglines[lobby.rules.roles]);
  const title = html("div", { class: "title" }, html("h1", {}, words.title), tagline, poster());
  setChildren(root, html("main", { class: "home" }, bar(lobby.rules), title, panel));
  await new Promise((resolve) => {
    panel.addEventListener("submit", (event) => resolve(event.preventDefault()));
  });
  start.disabled = true;
  start.textContent = words.preparing;
  await openTable(lobby, playersOf(form), form.games, form.phones);
}
