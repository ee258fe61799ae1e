// Chooses the screen from the address, so that a reload, or the back button, returns to the same place.

import { actAsGuest, readAddress } from "./access.js";
import { ApiError, api } from "./api.js";
import { loadSprites, portrait } from "./art/sprites.js";
import { button, focus, html, setChildren, withCode } from "./dom.js";
import { ignoreDoublePresses } from "./presses.js";
import { showHome } from "./screens/home.js";
import { showHost } from "./screens/host.js";
import { showJoin } from "./screens/join.js";
import { showLog } from "./screens/log.js";
import { showPhone } from "./screens/phone.js";
import { showReview } from "./screens/review.js";
import { showTable } from "./screens/table.js";
import { speed } from "./speed.js";
import { closeTable } from "./tables.js";
import { language, words } from "./words/index.js";

/** The page asks this often, in milliseconds, whether the server is still the same. */
const POLL_TIME = 2500;

const app = document.getElementById("app") ?? document.body;
let screenLifetime = new AbortController();

/**
 * @param {ScreenContext} context
 * @param {string} id
 */
async function showAnyTable(context, id) {
  const { lobby, signal } = context;
  const table = await api.table(id).catch(async (error) => {
    // A table that has given way to newer ones is taken off the menu.
    if (error instanceof ApiError && error.code === "missing" && lobby.is_host) await closeTable(lobby, id);
    throw error;
  });
  const state = table.phones && (await api.watch(id, null));
  if (signal.aborted) return;
  if (!state) return showTable(context, table);
  return state.you === null ? showHost(context, state) : showPhone(context, state, state.you);
}

/** @param {ScreenContext} context */
function showScreen(context) {
  const [path] = location.hash.split("?");
  const review = /^#\/((?:log|tables\/\w+)\/games\/\d+)(?:\/(\d+))?$/.exec(path);
  const table = /^#\/tables\/(\w+)$/.exec(path);
  const log = /^#\/log\/(before\/)?(\d+)$/.exec(path);
  const direction = log?.[1] ? "before" : "from";
  if (review) return showReview(context, review[1], Number(review[2] ?? 0));
  if (table) return showAnyTable(context, table[1]);
  if (!context.lobby.is_host) return showJoin(context, /^#\/join\/(\w+)$/.exec(path)?.[1]);
  return log ? showLog(context, { direction, ordinal: Number(log[2]) }) : showHome(context);
}

/** @param {ApiError} error */
function showError({ message }) {
  const retry = button({ class: "primary" }, route, words.tryAgain);
  const home = location.hash.length > 2 && html("a", { class: "action", href: "#/" }, words.home);
  const text = html("p", { role: "alert" }, ...withCode(message));
  setChildren(app, html("main", { class: "panel error" }, portrait("any"), text, html("footer", {}, retry, home)));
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
  const poll = async () => {
    const now = document.hidden || signal.aborted ? lobby : await api.lobby().catch(() => lobby);
    if (signal.aborted) return;
    if (now.instance !== lobby.instance || hasNewLog(now)) route();
    else setTimeout(poll, POLL_TIME);
  };
  setTimeout(poll, POLL_TIME);
}

async function route() {
  screenLifetime.abort();
  readAddress();
  document.querySelector("dialog")?.close();
  const { signal } = (screenLifetime = new AbortController());
  document.documentElement.lang = language;
  document.documentElement.dataset.speed = speed();
  document.title = words.title;
  try {
    const lobby = await api.lobby();
    if (signal.aborted) return;
    // A host's secret that this server does not know must not stand in the way of a seat's.
    if (!lobby.is_host) actAsGuest();
    watchServer(lobby, signal);
    // Each screen has its own root, so that what an earlier one still has under way cannot show.
    const root = html("div");
    setChildren(app, root);
    const bot = new URLSearchParams(location.hash.split("?")[1]).get("bot") ?? "";
    await showScreen({ root, lobby, signal, bot });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (!signal.aborted) showError(error);
  }
}

ignoreDoublePresses();
await loadSprites();
addEventListener("hashchange", route);
addEventListener("redraw", route);
route();
