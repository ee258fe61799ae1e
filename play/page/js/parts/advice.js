// What mc believes of the roles, and how it rates the moves.

import { cardFace } from "../art/card.js";
import { emblem } from "../art/sprites.js";
import { html } from "../dom.js";
import { COLOURS, readCard, sameMove } from "../moves.js";
import { describeCard, figure, words } from "../words/index.js";

/**
 * @param {Advice} advice
 * @param {number} most The points of the best place.
 * @param {Move | null | undefined} played
 */
function ratings(advice, most, played) {
  const rows = advice.ratings.map((move) => {
    const { target, steps } = readCard(move.card);
    const meter = html("span", { class: `meter ${move.turtle}` });
    meter.style.setProperty("--share", String(most ? move.points / most : 0));
    const signs = (steps > 0 ? "+" : "−").repeat(Math.abs(steps));
    const isPlayed = sameMove(move, played);
    return html(
      "li",
      { class: isPlayed && "played", title: `${describeCard(move.card)}: ${words.names[move.turtle]}` },
      cardFace(move.card, move.turtle),
      html(
        "span",
        { class: "move" },
        `${words.names[target]} ${signs} ${target === move.turtle ? "" : `→ ${words.names[move.turtle]} `}`,
        isPlayed && html("span", { class: "tag" }, words.played),
      ),
      html("b", {}, figure(move.points, 2)),
      meter,
    );
  });
  return [html("h3", {}, words.ratings), html("ol", { class: "ratings" }, ...rows)];
}

/**
 * A belief about another player is never certain, so it is not rounded to look it.
 * @param {number} chance
 */
function percent(chance) {
  return chance < 0.01 ? "<1%" : chance > 0.99 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/**
 * @param {Advice} advice
 * @param {string[]} names
 * @param {number} observer
 * @param {Colour[] | undefined} roles
 */
function beliefs(advice, names, observer, roles) {
  const rows = advice.beliefs.map((chances, player) => {
    const cells = COLOURS.map((colour, index) => {
      const cell = html("td", { class: `${colour} ${roles?.[player] === colour ? "true" : ""}` });
      cell.style.setProperty("--share", String(chances[index]));
      cell.append(advice.beliefs[observer][index] > 0.5 ? "·" : percent(chances[index]));
      return cell;
    });
    return (
      player !== observer && html("tr", {}, html("th", { scope: "row" }, html("bdi", {}, names[player])), ...cells)
    );
  });
  const heads = COLOURS.map((colour) =>
    html("th", { scope: "col", "aria-label": words.names[colour], title: words.names[colour] }, emblem(colour)),
  );
  return [
    html("h3", {}, words.beliefs),
    html("table", { class: "beliefs" }, html("tr", {}, html("td"), ...heads), ...rows),
    roles && html("p", { class: "aside" }, words.trueRole),
  ];
}

/**
 * @param {Advice} advice
 * @param {{rules: Rules, names: string[], observer: number, roles?: Colour[], played?: Move | null}} setting
 */
export function adviceContent(advice, { rules, names, observer, roles, played }) {
  return [
    html("p", { class: "aside" }, words.throughEyes(names[observer])),
    ...beliefs(advice, names, observer, roles),
    ...(advice.ratings.length ? ratings(advice, Math.max(...rules.points), played) : []),
  ];
}
