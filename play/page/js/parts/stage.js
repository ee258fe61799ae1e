// What playing and watching share: the players, the track, a panel beside it and a tray below.

import { cardFace } from "../art/card.js";
import { icon, portrait } from "../art/sprites.js";
import { Track } from "../art/track.js";
import { button, html, setChildren } from "../dom.js";
import { animate, pause } from "../speed.js";
import { describeCard, describeTurn, formatNumber, moverOf, words } from "../words/index.js";

const SHOW_CARD_TIME = 350;

/**
 * @typedef {object} SeatsState
 * @property {Player[]} players
 * @property {Turn[]} history
 * @property {number | null} active
 * @property {number[]} [scores]
 * @property {Colour[]} [roles] They are given once they are no secret.
 * @property {number} [observer] The player whose hint is shown.
 * @property {(player: number) => void} [observe]
 */

/**
 * @param {SeatsState} state
 * @param {number} player
 * @param {string} name
 */
function seat({ players, history, active, scores, roles, observer, observe }, player, name) {
  const { person, cheat, forfeited } = players[player];
  const role = roles?.[player];
  const last = history.findLast((turn) => turn.player === player)?.play;
  const content = [
    html("bdi", { class: "name", title: players[player].name ?? name }, name),
    html("span", { class: "avatar" }, role ? portrait(role, words.owns(role)) : icon(person ? "person" : "bot")),
    html(
      "span",
      { class: "standing" },
      scores && html("span", { class: "score", title: words.seriesScore }, `★ ${formatNumber(scores[player])}`),
      observer === player && icon("eye"),
      cheat && html("span", { class: "tag" }, words.cheat),
      forfeited && html("span", { class: "tag" }, words.faulted),
    ),
    html("span", { class: "last", title: last && describeCard(last.card) }, last && cardFace(last.card, last.turtle)),
  ];
  const attributes = { class: "seat", "aria-current": active === player, "data-key": `seat-${player}` };
  return observe
    ? button({ ...attributes, title: words.lookAs(name) }, () => observe(player), ...content)
    : html("div", attributes, ...content);
}

export class Stage {
  seats = html("div", { class: "seats" });
  news = html("p", { class: "news", role: "status" });
  panel = html("aside", { class: "panel side" });
  tray = html("section", { class: "tray" });

  /**
   * @param {ScreenContext} context
   * @param {HTMLElement} bar
   * @param {Board} board
   * @param {string[]} names
   */
  constructor({ root, signal }, bar, board, names) {
    this.names = names;
    this.track = new Track(board);
    const pond = html("div", { class: "pond" }, this.track.element);
    setChildren(root, html("main", { class: "stage" }, bar, this.seats, this.news, pond, this.tray, this.panel));
    const observer = new ResizeObserver(() => pond.clientHeight && this.track.fit(pond.clientWidth, pond.clientHeight));
    observer.observe(pond);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /**
   * Shows all that is public at a table.
   * @param {Table} table
   */
  showTable(table) {
    const { players, history, actor, scores, games, game, board, phase, results } = table;
    const result = phase === "over" ? results[game] : null;
    const roles = result?.places.map(({ role }) => role) ?? table.open_roles ?? undefined;
    this.showSeats({ players, history, active: actor, scores: games > 1 ? scores : undefined, roles });
    this.track.show(board);
    this.showMedals(result);
    this.announce(history.at(-1), table);
    if (phase !== "over") this.warnOfFaults(players);
  }

  /**
   * Says who has just moved and how, but gives away no result yet.
   * @param {Table} before
   * @param {Table} after It is one turn later.
   */
  announceLastTurn(before, after) {
    const { players, history, open_roles: roles } = after;
    const [turn, scores] = [history[before.turn], before.games > 1 ? before.scores : undefined];
    this.showSeats({ players, history, active: turn.player, scores, roles: roles ?? undefined });
    this.announce(turn, after);
    this.warnOfFaults(players);
  }

  /**
   * Moves the turtles as the last turn did.
   * @param {Table} table
   * @param {boolean} showsCard Whether the card is held up first.
   */
  async playLastTurn({ history, motion, board }, showsCard) {
    const { player, play } = history[history.length - 1];
    if (play && showsCard) {
      this.showPlayedCard(player);
      await pause(SHOW_CARD_TIME);
    }
    if (play) await this.track.move(motion, board);
  }

  /** @param {SeatsState} state */
  showSeats(state) {
    this.seats.dataset.count = String(state.players.length);
    setChildren(this.seats, ...this.names.map((name, player) => seat(state, player, name)));
  }

  /**
   * Says what the last turn did, if there was one.
   * @param {Turn | undefined} turn
   * @param {{motion: Motion, board: Board}} after
   */
  announce(turn, { motion, board }) {
    const line =
      turn && html("span", {}, html("bdi", {}, moverOf(turn, this.names)), `: ${describeTurn(turn, motion, board)}`);
    // A screen reader would say the same line again.
    if (line?.textContent !== this.news.textContent) setChildren(this.news, line);
  }

  /** @param {Player[]} players */
  warnOfFaults(players) {
    const faulty = this.names.filter((_, player) => players[player].forfeited);
    if (faulty.length) this.news.append(html("span", { class: "notice" }, words.fault(faulty.join(", "))));
  }

  /**
   * Holds up the card that a player has just played, and lays it by their name.
   * @param {number} player
   */
  async showPlayedCard(player) {
    const card = this.seats.children[player]?.querySelector(".last .face");
    if (!card) return;
    const inward = Math.sign(innerWidth / 2 - card.getBoundingClientRect().x) * 30;
    const raised = { transform: `translate(${inward}px, 135px) scale(3) rotate(-4deg)`, opacity: 1 };
    const frames = [{ transform: "translateY(30px) scale(0.5)", opacity: 0 }, raised, raised, { transform: "none" }];
    const timed = frames.map((frame, index) => ({ ...frame, offset: [0, 0.22, 0.75, 1][index], easing: "ease-out" }));
    await animate(card, timed, 1000);
  }

  /** @param {Result | null} result */
  showMedals(result) {
    const placed = result?.places.filter(({ place }) => place !== null) ?? [];
    this.track.showMedals(new Map(placed.map(({ role, place }) => [role, String(place)])));
  }
}
