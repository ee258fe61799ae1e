// The rules, as they are for this game: its track, its points and its deck.

import { cardFace } from "../art/card.js";
import { iconButton } from "../art/sprites.js";
import { stone } from "../art/stone.js";
import { html, svg } from "../dom.js";
import { readCard } from "../game.js";
import { describeCard, explain, words } from "../words/index.js";

/**
 * A heading and its entries, or nothing if there are none.
 * @param {string} heading
 * @param {{picture: SVGElement, name: string, text: Explanation}[]} entries
 */
function explained(heading, entries) {
  const rows = entries.map(({ picture, name, text }) =>
    html(
      "div",
      { class: "explained" },
      picture,
      html("p", {}, html("b", {}, html("bdi", {}, name), ". "), explain(text)),
    ),
  );
  return rows.length ? [html("h3", {}, heading), ...rows] : [];
}

/** @param {Rules} rules */
function expansion({ deck, custom_families: families, special_stones: stones }) {
  const cards = families.map(({ name, text }) => {
    const card = Object.keys(deck).find((one) => readCard(one).custom?.name === name) ?? name;
    return { picture: cardFace(card), name, text };
  });
  const fields = stones.map(({ field, text }) => {
    const picture = svg("svg", { viewBox: "-60 -24 120 100", "aria-hidden": true }, stone(field));
    return { picture, name: words.stone(field), text };
  });
  return [...explained(words.customCards, cards), ...explained(words.specialStones, fields)];
}

/** @param {Rules} rules */
export function openRules(rules) {
  const sections = words
    .rulebook(rules)
    .map(([title, ...paragraphs]) => [html("h3", {}, title), ...paragraphs.map((text) => html("p", {}, text))]);
  const deck = Object.entries(rules.deck).map(([card, copies]) =>
    html(
      "li",
      { title: describeCard(card), "aria-label": `${describeCard(card)} ×${copies}` },
      cardFace(card),
      `×${copies}`,
    ),
  );
  const close = iconButton("close", words.close, () => dialog.close());
  const dialog = html(
    "dialog",
    { class: "panel rulebook", "aria-label": words.rules },
    html("header", {}, html("h2", {}, words.rules), close),
    html(
      "div",
      { tabindex: 0, autofocus: true },
      ...sections.slice(0, 3).flat(),
      ...expansion(rules),
      ...sections.slice(3).flat(),
      html("h3", {}, words.deck),
      html("ul", { class: "deck" }, ...deck),
    ),
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
}
