// The table that this browser last sat down at, so that the menu can lead back to it.

import { api } from "./api.js";
import { recall, remember } from "./storage.js";

/** @param {Lobby} lobby */
export function lastTable(lobby) {
  const [instance, id] = (recall("table") ?? "").split(" ");
  return instance === String(lobby.instance) ? id : null;
}

/**
 * Opens a table in place of the last one, and goes to it.
 * @param {Lobby} lobby
 * @param {Chair[]} chairs
 * @param {number} games
 */
export async function openTable(lobby, chairs, games) {
  const last = lastTable(lobby);
  const { id } = await api.open(chairs, games);
  if (last) await api.close(last);
  remember("table", `${lobby.instance} ${id}`);
  location.hash = `#/tables/${id}`;
}
