// The tables that this browser has sat down at, so that the menu can lead back to the last.

import { Refusal, api } from "./api.js";
import { redraw } from "./parts/bar.js";
import { recall, remember } from "./storage.js";

/** As many as the server holds. */
const MOST_TABLES = 32;

/**
 * The newest first.
 * @param {Lobby} lobby
 */
function knownTables(lobby) {
  const [instance, ...ids] = (recall("table") ?? "").split(" ");
  return instance === String(lobby.instance) ? ids : [];
}

/** @param {Lobby} lobby */
export function lastTable(lobby) {
  return knownTables(lobby).at(0);
}

/**
 * Opens a table, and goes to it. Another tab may be at an earlier one, so the oldest is closed only to make room.
 * @param {Lobby} lobby
 * @param {Chair[]} chairs
 * @param {number} games
 */
export async function openTable(lobby, chairs, games) {
  // The server has been started again, perhaps with other rules and bots.
  if ((await api.lobby()).instance !== lobby.instance) return redraw();
  const known = knownTables(lobby);
  /** @type {() => Promise<Table>} */
  const open = () =>
    api.open(chairs, games).catch((error) => {
      const oldest = error instanceof Refusal && error.code === "full" && known.pop();
      if (!oldest) throw error;
      return api.close(oldest).then(open);
    });
  const { id } = await open();
  remember("table", [lobby.instance, id, ...known.slice(0, MOST_TABLES)].join(" "));
  location.hash = `#/tables/${id}`;
}
