// The rules, as they are for this game: its track, its points and its deck.

import { cardFace } from "../art/card.js";
import { iconButton } from "../art/sprites.js";
import { html } from "../dom.js";
import { describeCard, words } from "../words/index.js";

/** @param {Rules} rules */
export function openRules(rules) {
  const sections = words
    .rulebook(rules)
    .flatMap(([title, ...paragraphs]) => [html("h3", {}, title), ...paragraphs.map((text) => html("p", {}, text))]);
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
      ...sections,
      html("h3", {}, words.deck),
      html("ul", { class: "deck" }, ...deck),
    ),
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
}
