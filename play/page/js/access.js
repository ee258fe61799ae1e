// The secrets by which a server that listens for phones knows this browser.

import { loadForTab, loadSetting, saveForTab, saveSetting } from "./storage.js";

/** @returns {Seat | null} */
export function savedSeat() {
  return JSON.parse(loadSetting("seat") ?? "null");
}

/** @param {Seat} seat */
export function saveSeat(seat) {
  saveSetting("seat", JSON.stringify(seat));
}

/** Makes this tab a player's, even in a browser whose other tab is the host's screen. */
export function actAsGuest() {
  saveForTab("part", "guest");
}

/** The secret that goes with this tab's requests, if it has one. */
export function ownSecret() {
  return (loadForTab("part") !== "guest" && loadSetting("host")) || savedSeat()?.secret;
}

/** Takes the host's secret out of the address bar, which everybody at the table can see. */
export function readAddress() {
  const host = /^#\/host\/(\w+)$/.exec(location.hash);
  if (host) {
    saveSetting("host", host[1]);
    saveForTab("part", "host");
    history.replaceState(null, "", "#/");
  } else if (location.hash.startsWith("#/join")) actAsGuest();
}
