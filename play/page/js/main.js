// Chooses the screen from the address, so that a reload, or the back button, returns to the same place.

import { Refusal, api } from "./api.js";
import { loadSprites, portrait } from "./art/sprites.js";
import { button, focus, html, prose, refill } from "./dom.js";
import { speed } from "./pace.js";
import { ignoreDoublePresses } from "./presses.js";
import { showHome } from "./screens/home.js";
import { showLog } from "./screens/log.js";
import { showReview } from "./screens/review.js";
import { showTable } from "./screens/table.js";
import { language, words } from "./words/index.js";

/** Milliseconds between asking whether the server is still the same. */
const WATCH_TIME = 2500;

const app = document.getElementById("app") ?? document.body;
let leaving = new AbortController();

/** @param {Visit} visit */
function showScreen(visit) {
  const [path] = location.hash.split("?");
  const review = /^#\/((?:log|tables\/\w+)\/games\/\d+)(?:\/(\d+))?$/.exec(path);
  const table = /^#\/tables\/(\w+)$/.exec(path);
  const log = /^#\/log\/(before\/)?(\d+)$/.exec(path);
  if (review) return showReview(visit, review[1], Number(review[2] ?? 0));
  if (table) return showTable(visit, table[1]);
  return log ? showLog(visit, { way: log[1] ? "before" : "from", place: Number(log[2]) }) : showHome(visit);
}

/** @param {Refusal} refusal */
function trouble({ message }) {
  const retry = button({ class: "primary" }, visit, words.tryAgain);
  const home = location.hash.length > 2 && html("a", { class: "action", href: "#/" }, words.home);
  const text = html("p", { role: "alert" }, ...prose(message));
  refill(app, html("main", { class: "panel trouble" }, portrait("any"), text, html("footer", {}, retry, home)));
  focus(retry);
}

/**
 * Draws the screen again once the server has been started again, or its log replaced.
 * @param {Lobby} lobby
 * @param {AbortSignal} signal
 */
function watchServer(lobby, signal) {
  /** @param {Lobby} now A table is left alone, since whoever is at it may be in the middle of a turn. */
  const hasNewLog = (now) => now.log?.changed !== lobby.log?.changed && !location.hash.startsWith("#/tables");
  const look = async () => {
    const now = document.hidden || signal.aborted ? lobby : await api.lobby().catch(() => lobby);
    if (signal.aborted) return;
    if (now.instance !== lobby.instance || hasNewLog(now)) visit();
    else setTimeout(look, WATCH_TIME);
  };
  setTimeout(look, WATCH_TIME);
}

async function visit() {
  leaving.abort();
  document.querySelector("dialog")?.close();
  const { signal } = (leaving = new AbortController());
  document.documentElement.lang = language;
  document.documentElement.dataset.speed = speed();
  document.title = words.title;
  try {
    const lobby = await api.lobby();
    if (signal.aborted) return;
    watchServer(lobby, signal);
    // Each visit has its own root, so that what an earlier one still has under way cannot show.
    const root = html("div");
    refill(app, root);
    const bot = new URLSearchParams(location.hash.split("?")[1]).get("bot") ?? "";
    await showScreen({ root, lobby, signal, bot });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!signal.aborted) trouble(error);
  }
}

ignoreDoublePresses();
await loadSprites();
addEventListener("hashchange", visit);
addEventListener("redraw", visit);
visit();
