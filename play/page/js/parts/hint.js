// A hint: what mc believes of the roles, and how it rates the moves.

import { cardFace } from "../art/card.js";
import { emblem } from "../art/sprites.js";
import { button, html, withCode } from "../dom.js";
import { COLOURS, readCard, sameMove } from "../game.js";
import { describeCard, formatNumber, words } from "../words/index.js";

/**
 * @param {Hint} hint
 * @param {number} most The points of the best place.
 * @param {Turn | undefined} turn The turn that was taken, in a finished game.
 */
function ratings(hint, most, turn) {
  const rows = hint.ratings.map((move) => {
    const { target, steps, custom } = readCard(move.card);
    const meter = html("span", { class: `meter ${move.turtle}` });
    meter.style.setProperty("--share", String(most ? move.points / most : 0));
    const signs = (steps > 0 ? "+" : "−").repeat(Math.abs(steps));
    const isPlayed = sameMove(move, turn?.play);
    return html(
      "li",
      { class: isPlayed && "played", title: `${describeCard(move.card)}: ${words.names[move.turtle]}` },
      cardFace(move.card, move.turtle),
      html(
        "span",
        { class: "move" },
        `${custom?.name ?? `${words.names[target]} ${signs}`} ${target === move.turtle && !custom ? "" : `→ ${words.names[move.turtle]} `}`,
        isPlayed && html("span", { class: "tag" }, turn?.stand_in === "surely" ? words.playedAtRandom : words.played),
      ),
      html("b", {}, formatNumber(move.points, 2)),
      meter,
    );
  });
  return [html("h3", {}, words.ratings), html("ol", { class: "ratings" }, ...rows)];
}

/**
 * A belief about another player is never certain, so it is never rounded to 0% or 100%.
 * @param {number} chance
 */
function percent(chance) {
  return chance < 0.01 ? "<1%" : chance > 0.99 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/**
 * @param {Hint} hint
 * @param {string[]} names
 * @param {number} observer
 * @param {Colour[] | undefined} roles
 */
function beliefs(hint, names, observer, roles) {
  const rows = hint.beliefs.map((chances, player) => {
    const cells = COLOURS.map((colour, index) => {
      const isTrue = roles?.[player] === colour;
      const cell = html("td", { class: `${colour} ${isTrue ? "true" : ""}`, title: isTrue && words.trueRoleHere });
      cell.style.setProperty("--share", String(chances[index]));
      cell.append(hint.beliefs[observer][index] > 0.5 ? "·" : percent(chances[index]));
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
 * @param {Hint} hint
 * @param {{rules: Rules, names: string[], observer: number, roles?: Colour[], turn?: Turn}} options
 */
export function hintContent(hint, { rules, names, observer, roles, turn }) {
  return [
    html("p", { class: "aside" }, words.throughEyes(names[observer])),
    ...(rules.roles === "open" ? [] : beliefs(hint, names, observer, roles)),
    ...(hint.ratings.length ? ratings(hint, Math.max(...rules.points), turn) : []),
  ];
}

/**
 * Takes the place of a hint that did not come. The game can go on without it.
 * @param {unknown} error
 * @param {() => void} retry
 */
export function hintFailure(error, retry) {
  const cause = error instanceof Error ? error.message : "";
  return html(
    "div",
    { class: "notice", role: "alert" },
    html("p", {}, ...withCode(`${words.noHint} ${cause}`)),
    button({ class: "action" }, retry, words.tryAgain),
  );
}
