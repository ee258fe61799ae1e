// The end of a game: the roles, the places and why, and the series score.

import { portrait } from "../art/sprites.js";
import { html, withCode } from "../dom.js";
import { COLOURS, spotOf } from "../game.js";
import { animate, isMotionOff } from "../speed.js";
import { describeField, formatNumber, words } from "../words/index.js";

const CONFETTI = 46;
/** A narrow screen shows the track for this many milliseconds before it scrolls to the results. */
export const FINISH_TIME = 1200;

/**
 * @param {Place} own
 * @param {Place[]} ranked All players, the first place first.
 * @param {Board} board
 * @param {Rules} rules
 */
function reason(own, ranked, board, rules) {
  if (own.place === null) return words.forfeited(own.fault);
  const { field, height } = spotOf(board, own.role);
  const where = `${words.names[own.role]} ${describeField(board, field)}`;
  const together = ranked.filter(({ role }) => spotOf(board, role).field === field);
  if (together.length === 1) return `${where}.`;
  if (field === 0) return `${where}. ${words.tiedOnStart}`;
  const index = together.indexOf(own);
  const rival = together[index === 0 ? 1 : index - 1].role;
  const order = field === board.length - 1 ? rules.cabbage_order : rules.stone_order;
  const rule = index === 0 ? ` ${words.firstThere(order)}` : "";
  return `${where}, ${words.inTower(rival, height > spotOf(board, rival).height)}.${rule}`;
}

/**
 * @param {Result} result
 * @param {string[]} names
 */
export function headline({ places }, names) {
  const winners = names.filter((_, player) => places[player].place === 1);
  return winners.length ? words.wins(winners) : words.noWinner;
}

/**
 * @param {Result} result
 * @param {string[]} names
 * @param {Board} board
 * @param {Rules} rules
 */
export function placings({ places, stalled }, names, board, rules) {
  const ranked = places.toSorted(
    (one, other) => (one.place ?? COLOURS.length + 1) - (other.place ?? COLOURS.length + 1),
  );
  const rows = ranked.map((own) =>
    html(
      "li",
      { "data-role": own.role, "data-points": own.points },
      html("span", { class: `medal place-${own.place}` }, String(own.place ?? "–")),
      portrait(own.role, own.place === null ? words.names[own.role] : undefined),
      html("bdi", { class: "name" }, names[places.indexOf(own)]),
      html("b", {}, words.points(own.points)),
      html("span", { class: "aside" }, ...withCode(reason(own, ranked, board, rules))),
    ),
  );
  const unowned = COLOURS.filter((colour) => places.every(({ role }) => role !== colour));
  return [
    stalled && html("p", { class: "notice" }, words.stalled),
    html("ol", { class: "places" }, ...rows),
    unowned.length > 0 && html("p", { class: "aside" }, words.unowned(unowned)),
  ];
}

/**
 * @param {Table} table
 * @param {string[]} names
 */
function seriesHeadline({ scores }, names) {
  return words.winsSeries(names.filter((_, player) => scores[player] === Math.max(...scores)));
}

/**
 * Each game's number leads to its review.
 * @param {Table} table
 * @param {string[]} names
 */
function seriesScore({ id, results, scores }, names) {
  const heads = results.map((_, game) => {
    const link = {
      href: `#/tables/${id}/games/${game}`,
      title: words.review,
      "aria-label": words.gameNumber(game + 1),
    };
    return html("th", { scope: "col" }, html("a", link, String(game + 1)));
  });
  const rows = [...names.keys()]
    .sort((one, other) => scores[other] - scores[one])
    .map((player) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, html("bdi", {}, names[player])),
        html("td", { class: "total" }, formatNumber(scores[player])),
        ...results.map(({ places }) => html("td", {}, formatNumber(places[player].points))),
      ),
    );
  const head = html("tr", {}, html("th", {}, words.seriesScore), html("th", { scope: "col" }, words.total), ...heads);
  return html("div", { class: "series" }, html("table", {}, head, ...rows));
}

/**
 * What the panel holds when a table's game is over.
 * @param {Table} table
 * @param {string[]} names
 * @param {Lobby} lobby
 * @param {HTMLElement} proceed What leads on.
 */
export function endOfGame(table, names, lobby, proceed) {
  const { id, game, games, results, board } = table;
  const [result, isLast] = [results[game], game + 1 === games];
  const title = isLast && games > 1 ? seriesHeadline(table, names) : headline(result, names);
  const review = html("a", { class: "action", href: `#/tables/${id}/games/${game}` }, words.review);
  return [
    html("h2", { class: "headline", role: "alert" }, title),
    games > 1 && seriesScore(table, names),
    games > 1 && html("h3", {}, words.gameOf(game + 1, games), isLast && `. ${headline(result, names)}`),
    ...placings(result, names, board, lobby.rules),
    lobby.log?.records && !result.recorded && html("p", { class: "notice" }, words.notRecorded),
    html("footer", {}, proceed, review),
  ];
}

/** @param {HTMLElement} parent */
export function celebrate(parent) {
  if (isMotionOff()) return;
  for (let index = 0; index < CONFETTI; index++) {
    const leaf = html("i", { class: `confetti ${COLOURS[index % COLOURS.length]}` });
    leaf.style.left = `${Math.random() * 100}%`;
    parent.append(leaf);
    const fall = `translate(${Math.random() * 160 - 80}px, 100vh) rotate(${Math.random() * 900}deg)`;
    const frames = [{ transform: `translateY(${-Math.random() * 50}vh)` }, { transform: fall }];
    animate(leaf, frames, 2000 + Math.random() * 1600, "ease-in").then(() => leaf.remove());
  }
}
