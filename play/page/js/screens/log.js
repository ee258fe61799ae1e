// The games of the log, a page at a time.

import { api } from "../api.js";
import { portrait } from "../art/sprites.js";
import { html, refill } from "../dom.js";
import { bar } from "../parts/bar.js";
import { figure, shortName, words } from "../words/index.js";

/** @param {LogPage["games"][number]} game */
function entry({ place, game, bots, cheats, roles, points }) {
  const seats = roles.map((role, seat) =>
    html(
      "span",
      { class: points[seat] === Math.max(...points) && "winner" },
      portrait(role),
      html("bdi", { class: "name", title: bots[seat] }, shortName(bots[seat] ?? words.player(seat + 1))),
      cheats.includes(seat) && html("span", { class: "tag" }, words.cheat),
      html("b", {}, figure(points[seat] ?? 0)),
    ),
  );
  const link = html("a", { href: `#/log/games/${place}` }, html("b", {}, words.gameNumber(game ?? place)), ...seats);
  return html("li", {}, link);
}

/**
 * @param {Visit} visit
 * @param {number} first The place in the log of the first game to list.
 */
export async function showLog({ root, lobby, signal }, first) {
  const { games, total, per_page: perPage } = await api.logPage(first);
  if (signal.aborted) return;
  const number = html("input", { type: "number", min: 0, max: Number.MAX_SAFE_INTEGER, required: true });
  const search = html(
    "form",
    {},
    html("label", {}, words.goToGame, number),
    html("button", { class: "action" }, words.go),
  );
  const pages = html(
    "footer",
    {},
    first > 0 && html("a", { class: "action", href: `#/log/${Math.max(0, first - perPage)}` }, words.earlier),
    first + perPage < total && html("a", { class: "action", href: `#/log/${first + perPage}` }, words.later),
  );
  const list = games.length ? html("ol", {}, ...games.map(entry)) : html("p", {}, words.emptyLog);
  const heading = html("h1", {}, lobby.log?.name);
  const outcome = html("div", { role: "status" });
  const panel = html("div", { class: "panel" }, search, outcome, list, pages);
  refill(root, html("main", { class: "log" }, bar((lobby.log ?? lobby).rules, heading), panel));
  search.addEventListener("submit", (event) => event.preventDefault());
  while (!signal.aborted) {
    await new Promise((resolve) => search.addEventListener("submit", resolve, { once: true }));
    const wanted = number.valueAsNumber;
    const { place, found } = await api.findInLog(wanted);
    if (found) location.hash = `#/log/games/${place}`;
    else refill(outcome, html("p", { class: "notice" }, words.noSuchGame(wanted)));
  }
}
