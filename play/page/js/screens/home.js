// The first screen: laying a table.

import { STOREY } from "../art/layout.js";
import { landscape } from "../art/scenery.js";
import { icon, placed, turtle } from "../art/sprites.js";
import { button, html, prose, refill, svg } from "../dom.js";
import { bar, redraw } from "../parts/bar.js";
import { closeTable, openTable, tablesToResume } from "../sitting.js";
import { recall, remember } from "../storage.js";
import { namesOf, shortName, words } from "../words/index.js";

const MAX_NAME = 24;
const USUAL_SERIES = 3;

/**
 * What the form holds. `names` and `bots` are in the order of the people and of the bots.
 * @typedef {{instance: number, seats: number, people: number, games: number, names: string[], bots: string[]}} Plan
 */

/**
 * The form as it was left. Of another server's, whose bots and rules may differ, only the names are kept.
 * @param {Lobby} lobby
 * @returns {Plan}
 */
function savedPlan({ instance, suggested }) {
  /** @type {Plan | null} */
  const saved = JSON.parse(recall("plan") ?? "null");
  if (saved?.instance === instance) return saved;
  const bots = [0, 1, 2, 3].map((index) => suggested.bots[index % suggested.bots.length]);
  return { instance, seats: suggested.players, people: 1, games: suggested.games, names: saved?.names ?? [], bots };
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
    ...tower.map((colour, height) => placed(turtle(colour), 308 - (height % 2) * 4, 228 - height * STOREY)),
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
 * @param {Plan} plan
 * @param {number} seat
 */
function chair(lobby, plan, seat) {
  if (seat < plan.people) {
    const label = { "aria-label": words.nameOfSeat(seat + 1), placeholder: words.player(seat + 1) };
    const input = html("input", { ...label, value: plan.names[seat], maxlength: MAX_NAME, autocomplete: "off" });
    input.addEventListener("input", () => (plan.names[seat] = input.value));
    return html("li", {}, icon("person"), input);
  }
  // The user's own bots come first, and then the built-in ones from the easiest up.
  const rank = (/** @type {OfferedBot} */ { name }) => Object.keys(words.botKinds).indexOf(name);
  const offered = lobby.bots.toSorted((one, other) => rank(one) - rank(other));
  const options = offered.map(({ name, kind }) => {
    const about = words.botKinds[name] ?? words.botKinds[kind];
    const selected = name === plan.bots[seat - plan.people];
    const isAlone = lobby.bots.every((other) => other.name === name || shortName(other.name) !== shortName(name));
    const label = isAlone ? shortName(name) : name;
    return html("option", { value: name, selected, title: name }, about ? `${label} — ${about}` : label);
  });
  const menu = html("select", { "aria-label": words.botOfSeat(seat + 1) }, ...options);
  menu.addEventListener("input", () => (plan.bots[seat - plan.people] = menu.value));
  return html("li", {}, icon("bot"), menu);
}

/**
 * @param {Lobby} lobby
 * @param {Plan} plan
 * @param {(changes: Partial<Plan>) => void} change
 */
function fields(lobby, plan, change) {
  /** @type {(numbers: number[]) => [number, string][]} */
  const numbered = (numbers) => numbers.map((number) => [number, String(number)]);
  const seats = [...Array(plan.seats).keys()];
  const series = plan.games > 1 ? plan.games : USUAL_SERIES;
  const lengths = Array.from({ length: lobby.max_games - 1 }, (_, index) => index + 2);
  const length = html(
    "select",
    { "aria-label": words.gamesInSeries, "data-key": "length" },
    ...lengths.map((games) => html("option", { selected: games === plan.games }, String(games))),
  );
  length.addEventListener("change", () => change({ games: Number(length.value) }));
  /** @type {[number, string][]} */
  const kinds = [
    [1, words.oneGame],
    [2, words.series],
  ];
  const games = choiceRow("games", words.games, kinds, Math.min(plan.games, 2), (kind) =>
    change({ games: kind === 1 ? 1 : series }),
  );
  if (plan.games > 1) games.append(length);
  return [
    choiceRow("seats", words.seats, numbered(lobby.sizes), plan.seats, (count) =>
      change({ seats: count, people: Math.min(plan.people, count) }),
    ),
    choiceRow("people", words.people, numbered(seats.map((seat) => seat + 1)), plan.people, (people) =>
      change({ people }),
    ),
    html("ol", { class: "chairs" }, ...seats.map((seat) => chair(lobby, plan, seat))),
    games,
  ];
}

/**
 * @param {Plan} plan
 * @returns {Chair[]}
 */
function chairsOf({ seats, people, names, bots }) {
  return Array.from({ length: seats }, (_, seat) => {
    const typed = names[seat]?.replace(/\p{Cc}/gu, " ").trim();
    return seat < people ? { person: typed || words.player(seat + 1) } : { bot: bots[seat - people] };
  });
}

/**
 * The way back to a table, and a way to give it up.
 * @param {Lobby} lobby
 * @param {import("../sitting.js").KnownTable} table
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
    state === "begun" &&
      button({ class: "tool", "aria-label": words.giveUp, title: words.giveUp }, giveUp, icon("close")),
  );
}

/** @param {Visit} visit */
export async function showHome({ root, lobby }) {
  const [plan, { log }] = [savedPlan(lobby), lobby];
  const save = () => remember("plan", JSON.stringify(plan));
  const choices = html("div", { class: "fields", oninput: save });
  /** @param {Partial<Plan>} changes */
  const change = (changes) => {
    refill(choices, ...fields(lobby, Object.assign(plan, changes), change));
    save();
  };
  change({});
  const start = html("button", { class: "primary" }, words.play);
  const form = html(
    "form",
    { class: "panel" },
    ...tablesToResume(lobby).map((table) => resumeRow(lobby, table)),
    html("h2", {}, words.newGame),
    choices,
    start,
    log?.changed && html("p", { class: "notice" }, ...prose(words.refusals.log_changed ?? "")),
    log?.changed === false &&
      html("p", { class: "aside" }, (log.records ? words.recordedIn : words.notRecordedIn)(log.name)),
    log && log.games > 0 && html("a", { class: "action", href: "#/log/0" }, icon("eye"), words.watchLog(log.games)),
  );
  const tagline = html("p", {}, words.taglines[lobby.rules.roles]);
  const title = html("div", { class: "title" }, html("h1", {}, words.title), tagline, poster());
  refill(root, html("main", { class: "home" }, bar(lobby.rules), title, form));
  await new Promise((resolve) => {
    form.addEventListener("submit", (event) => resolve(event.preventDefault()));
  });
  start.disabled = true;
  start.textContent = words.preparing;
  await openTable(lobby, chairsOf(plan), plan.games);
}
