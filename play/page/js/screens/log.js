// The games of the log, or those of one bot, a page at a time.

import { api, botQuery } from "../api.js";
import { portrait } from "../art/sprites.js";
import { html, setChildren } from "../dom.js";
import { bar } from "../parts/bar.js";
import { formatNumber, words } from "../words/index.js";

/**
 * @param {ListedGame} game
 * @param {string} bot
 */
function gameRow({ ordinal, number, players }, bot) {
  const parts = players.map(({ name, role, points, cheat, won, forfeited }, seat) =>
    html(
      "span",
      { class: won && "winner" },
      portrait(role, words.names[role]),
      html("bdi", { class: `name ${name === bot ? "sought" : ""}` }, name ?? words.player(seat + 1)),
      cheat && html("span", { class: "tag" }, words.cheat),
      forfeited && html("span", { class: "tag" }, words.faulted),
      html("b", {}, formatNumber(points)),
    ),
  );
  const href = `#/log/games/${ordinal}${botQuery(bot)}`;
  return html("li", {}, html("a", { href }, html("b", {}, words.gameNumber(number)), ...parts));
}

/**
 * @param {string} label
 * @param {HTMLInputElement} field
 * @param {string} action
 * @param {() => void} submit
 */
function oneFieldForm(label, field, action, submit) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return html("form", { onsubmit }, html("label", {}, label, field), html("button", { class: "action" }, action));
}

/**
 * @param {string[]} names
 * @param {string} bot
 */
function botForm(names, bot) {
  const field = html("input", { type: "search", list: "names", placeholder: words.everybody, value: bot });
  const show = () => (location.hash = `#/log/0${botQuery(field.value)}`);
  const form = oneFieldForm(words.gamesOf, field, words.show, show);
  form.append(html("datalist", { id: "names" }, ...names.map((value) => html("option", { value }))));
  return form;
}

/**
 * Fills in a page as the server finds its games. One game more than a page shows that there is another page.
 * @param {{list: HTMLElement, status: HTMLElement, pages: HTMLElement}} parts
 * @param {ScreenContext} context
 * @param {LogStart} start
 */
async function fillPage({ list, status, pages }, { bot, signal }, { direction, ordinal }) {
  const isForward = direction === "from";
  /** @type {ListedGame[]} */
  let found = [];
  /** @type {number | null} */
  let next = ordinal;
  while (next !== null && !signal.aborted) {
    /** @type {LogPage} */
    const { games, total, per_page: perPage, next: further } = await api.logPage({ direction, ordinal: next }, bot);
    found = isForward ? [...found, ...games] : [...games, ...found];
    const hasMore = found.length > perPage;
    const shown = isForward ? found.slice(0, perPage) : found.slice(-perPage);
    next = hasMore ? null : further;
    if (games.length) setChildren(list, ...shown.map((game) => gameRow(game, bot)));
    const nothing = ordinal === (isForward ? 0 : total) ? words.noGames(bot) : words.noMoreGames;
    status.textContent = next !== null ? words.searching(Math.abs(next - ordinal)) : shown.length ? "" : nothing;
    if (next !== null) continue;

    /** @type {(path: string, label: string) => HTMLElement} */
    const link = (path, label) => html("a", { class: "action", href: `#/log/${path}${botQuery(bot)}` }, label);
    const [first, end] = isForward ? [ordinal, (shown.at(-1)?.ordinal ?? 0) + 1] : [shown.at(0)?.ordinal ?? 0, ordinal];
    const [hasEarlier, hasLater] = isForward ? [ordinal > 0, hasMore] : [hasMore, ordinal < total];
    setChildren(
      pages,
      ...(hasEarlier ? [link("0", words.earliest), link(`before/${first}`, words.earlier)] : []),
      ...(hasLater ? [link(String(end), words.later), link(`before/${total}`, words.latest)] : []),
    );
  }
}

/**
 * @param {ScreenContext} context
 * @param {LogStart} start
 */
export async function showLog(context, start) {
  const { root, lobby, signal, bot } = context;
  const names = await api.logNames();
  if (signal.aborted) return;
  const parts = { list: html("ol"), status: html("p", { class: "aside" }), pages: html("footer") };
  const number = html("input", { type: "number", min: 0, max: Number.MAX_SAFE_INTEGER, required: true });
  const outcome = html("div", { role: "status" });
  const find = async () => {
    const wanted = number.valueAsNumber;
    const { ordinal, found } = await api.findInLog(wanted);
    if (found) location.hash = `#/log/games/${ordinal}${botQuery(bot)}`;
    else setChildren(outcome, html("p", { class: "notice" }, words.noSuchGame(wanted)));
  };
  // This ends only if the server fails.
  await new Promise((_, fail) => {
    const search = oneFieldForm(words.goToGame, number, words.go, () => find().catch(fail));
    const forms = html("header", {}, botForm(names, bot), search);
    const panel = html("div", { class: "panel" }, forms, outcome, parts.list, parts.status, parts.pages);
    const heading = html("h1", {}, lobby.log?.name);
    setChildren(root, html("main", { class: "log" }, bar((lobby.log ?? lobby).rules, heading), panel));
    fillPage(parts, context, start).catch(fail);
  });
}
