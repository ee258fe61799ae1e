// The language in use, and sentences that both languages put together in the same way.

import { readCard } from "../game.js";
import { loadSetting, saveSetting } from "../storage.js";
import { en } from "./en.js";
import { ru } from "./ru.js";

const known = [loadSetting("language") ?? "", ...navigator.languages].find((tag) => /^(en|ru)\b/i.test(tag));
export let language = known?.toLowerCase().startsWith("ru") ? "ru" : "en";
export let words = language === "ru" ? ru : en;

export function switchLanguage() {
  [language, words] = language === "ru" ? ["en", en] : ["ru", ru];
  saveSetting("language", language);
}

/**
 * @param {number} value
 * @param {number} [decimals] Without it, the number gets as many as it needs, up to two.
 */
export function formatNumber(value, decimals) {
  return value.toLocaleString(language, { minimumFractionDigits: decimals, maximumFractionDigits: decimals ?? 2 });
}

/**
 * A bot's name at a table. A program without a label goes by its file.
 * @param {string} name
 */
export function shortName(name) {
  if (!name.startsWith("exec:")) return words.nicknames.get(name) ?? name;
  const parts = name.slice("exec:".length).replace(/["']/g, "").trim().split(/\s+/);
  const file = parts.findLast((part) => /^[^-].*\.[a-z]\w*$/i.test(part)) ?? parts[0];
  return file.split(/[/\\]/).at(-1) || name;
}

/**
 * The names to show. Players who share a name are numbered.
 * @param {Player[]} players
 * @param {(name: string) => string} [botName]
 */
export function namesOf(players, botName = shortName) {
  const names = players.map(({ name, person }, player) =>
    name === null ? words.player(player + 1) : person ? name : botName(name),
  );
  return names.map((name, player) => {
    const number = names.slice(0, player + 1).filter((other) => other === name).length;
    return names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} ${number}`;
  });
}

/**
 * Who took a turn: its player, or the stand-in for a bot that has faulted.
 * @param {Turn} turn
 * @param {string[]} names
 */
export function moverOf({ player, stand_in: standIn }, names) {
  return standIn ? words.standIn[standIn](names[player]) : names[player];
}

/** @param {string} card */
export function describeCard(card) {
  const { target, steps } = readCard(card);
  return words.card(target, steps);
}

/**
 * @param {Board} board
 * @param {number} field
 */
export function describeField(board, field) {
  return field === 0 ? words.atStart : field === board.length - 1 ? words.atCabbage : words.atStone(field);
}

/** @param {Board} board */
export function describeBoard(board) {
  const towers = board.flatMap((tower, field) => {
    const order = field > 0 && tower.length > 1 ? `, ${words.bottomUp}` : "";
    const turtles = tower.map((turtle) => words.names[turtle]).join(", ");
    return tower.length ? [`${describeField(board, field)}${order}: ${turtles}`] : [];
  });
  return towers.join("; ");
}

/**
 * @param {Turn} turn
 * @param {Motion} motion
 * @param {Board} board
 */
export function describeTurn({ play }, motion, board) {
  const sentences = motion.map(({ turtles: [turtle, ...riders], path, onto }) => {
    const [from, to] = [path[0].field, path[path.length - 1].field];
    const where = to === 0 ? words.toStart : to === board.length - 1 ? words.toCabbage : words.toStone(to);
    return words.moved(turtle, to < from, where, riders, onto);
  });
  return play ? sentences.join(" ") : words.passed;
}
