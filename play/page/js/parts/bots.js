// The bots on offer, as the entries of a menu.

import { html } from "../dom.js";
import { shortName, words } from "../words/index.js";

/**
 * @param {Lobby} lobby
 * @param {string} [chosen]
 */
export function botOptions(lobby, chosen) {
  // The user's own bots come first, and then the built-in ones from the easiest up.
  const rank = (/** @type {OfferedBot} */ { name }) => Object.keys(words.botKinds).indexOf(name);
  const offered = lobby.bots.toSorted((one, other) => rank(one) - rank(other));
  return offered.map(({ name, kind }) => {
    const about = words.botKinds[name] ?? words.botKinds[kind];
    const selected = name === chosen;
    const isAlone = lobby.bots.every((other) => other.name === name || shortName(other.name) !== shortName(name));
    const label = isAlone ? shortName(name) : name;
    return html("option", { value: name, selected, title: name }, about ? `${label} — ${about}` : label);
  });
}
