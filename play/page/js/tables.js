// The tables that this browser has opened, and those that the server has saved, so that the menu can lead back to them.

import { ApiError, api } from "./api.js";
import { redraw } from "./dom.js";
import { loadSetting, saveSetting } from "./storage.js";

/** The menu offers this many of the tables that only the server remembers. Finishing one brings up the next. */
const SAVED_ON_OFFER = 5;

/**
 * A table as it was last seen. It is `untouched` until its first turn, unless phones may have joined it.
 * @typedef {TableSummary & {state: "untouched" | "begun" | "finished"}} KnownTable
 */

/**
 * The tables of this server, with the last to be visited first.
 * @param {Lobby} lobby
 * @returns {KnownTable[]}
 */
function knownTables(lobby) {
  const saved = JSON.parse(loadSetting("tables") ?? "null");
  return saved?.instance === lobby.instance ? saved.tables : [];
}

/**
 * @param {Lobby} lobby
 * @param {KnownTable[]} tables
 */
function save({ instance }, tables) {
  saveSetting("tables", JSON.stringify({ instance, tables }));
}

/**
 * @param {Lobby} lobby
 * @param {Table} table
 */
export function noteTable(lobby, { id, players, phones, game, games, turn, results }) {
  const state = results.length === games ? "finished" : phones || game + turn > 0 ? "begun" : "untouched";
  const others = knownTables(lobby).filter((other) => other.id !== id && other.state !== "finished");
  save(lobby, [{ id, players, game, games, turn, state }, ...others]);
}

/**
 * The last table, and every other whose play has begun and not finished.
 * @param {Lobby} lobby
 * @returns {Promise<KnownTable[]>}
 */
export async function tablesToResume(lobby) {
  const saved = await api.saved();
  const known = knownTables(lobby).filter(({ state }, index) => index === 0 || state === "begun");
  const others = saved.filter(({ id }) => known.every((table) => table.id !== id)).slice(0, SAVED_ON_OFFER);
  return [...known, ...others.map((table) => ({ ...table, state: /** @type {const} */ ("begun") }))];
}

/**
 * @param {Lobby} lobby
 * @param {string} id
 */
export async function closeTable(lobby, id) {
  await api.close(id);
  save(
    lobby,
    knownTables(lobby).filter((table) => table.id !== id),
  );
}

/**
 * Opens a table, and goes to it. If the server is full, a table at which no turn has been taken makes room.
 * @param {Lobby} lobby
 * @param {NewPlayer[]} players
 * @param {number} games
 * @param {boolean} [phones]
 */
export async function openTable(lobby, players, games, phones) {
  // The server has been started again, perhaps with other rules and bots.
  if ((await api.lobby()).instance !== lobby.instance) return redraw();
  /** @type {() => Promise<Table>} */
  const open = () =>
    api.open(players, games, phones).catch((error) => {
      const spare = knownTables(lobby).findLast(({ state }) => state === "untouched");
      if (!(error instanceof ApiError && error.code === "full" && spare)) throw error;
      return closeTable(lobby, spare.id).then(open);
    });
  location.hash = `#/tables/${(await open()).id}`;
}
