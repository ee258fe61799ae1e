// The language in use, and sentences that both languages put together in the same way.

import { readCard } from "../game.js";
import { loadSetting, saveSetting } from "../storage.js";
import { en } from "./en.js";
import { ru } from "./ru.js";

export const MAX_NAME = 24;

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
 * A name as it was typed, on one line.
 * @param {string} [typed]
 */
export function cleanName(typed = "") {
  return typed.replace(/\p{Cc}/gu, " ").trim();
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

/** @param {Explanation} text */
export function explain(text) {
  return language === "ru" ? text.ru : text.en;
}

/**
 * A card in a few words.
 * @param {string} card
 */
export function describeCard(card) {
  const { target, steps, custom } = readCard(card);
  return custom ? `${words.names[target]}, ${custom.name}` : words.card(target, steps);
}

/**
 * The same, with all that a custom card does.
 * @param {string} card
 */
export function explainCard(card) {
  const { custom } = readCard(card);
  return custom ? `${custom.name}: ${explain(custom.text)}` : describeCard(card);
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
  if (!play) return words.passed;
  const [lifted, ...others] = motion;
  /** @type {(group: MovingGroup) => [number, number]} */
  const ends = ({ path }) => [path[0].field, path[path.length - 1].field];
  /** @type {(to: number) => string} */
  const where = (to) => (to === 0 ? words.toStart : to === board.length - 1 ? words.toCabbage : words.toStone(to));
  const [[turtle, ...riders], [from, to]] = [lifted.turtles, ends(lifted)];
  const way = lifted.path.length === 2 && to === from ? null : { backward: to <= from, where: where(to) };
  const bouncedBy = lifted.stone !== null && lifted.stone !== to ? lifted.stone : null;
  const thrown = others.filter((group) => ends(group)[0] !== ends(group)[1]);
  return [
    words.moved({
      turtle,
      riders,
      way,
      bouncedBy,
      onto: way || readCard(play.card).riders === "leave" ? lifted.onto : null,
      under: lifted.under,
    }),
    ...thrown.map((group) => words.thrown(group.turtles, where(ends(group)[1]))),
  ].join(" ");
}
