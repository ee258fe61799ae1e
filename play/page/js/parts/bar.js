// The bar at the top of every screen.

import { icon } from "../art/sprites.js";
import { button, focus, html, redraw } from "../dom.js";
import { useRules } from "../game.js";
import { SPEEDS, setSpeed, speed } from "../speed.js";
import { language, switchLanguage, words } from "../words/index.js";
import { openRules } from "./rules.js";

/** Whether the screen is being drawn again in another language, whose button is to keep the focus. */
let isTranslating = false;

function speedMenu() {
  const names = /** @type {import("../speed.js").Speed[]} */ (Object.keys(SPEEDS));
  const options = names.map((name) => html("option", { value: name, selected: name === speed() }, words.speeds[name]));
  const menu = html("select", { class: "tool", "aria-label": words.speed }, ...options);
  menu.addEventListener("change", () => setSpeed(menu.value));
  return html("span", { class: "speed", title: words.speed }, icon("speed"), menu);
}

/**
 * Every screen begins with a bar, so its rules become those that cards and stones are drawn by.
 * @param {Rules} rules
 * @param {HTMLElement} [heading]
 * @param {string} [back] Where the first button leads.
 */
export function bar(rules, heading, back = "#/") {
  useRules(rules);
  const [picture, label] = back === "#/" ? ["home", words.home] : ["back", words.back];
  const translate = () => {
    switchLanguage();
    isTranslating = true;
    redraw();
  };
  if (isTranslating) queueMicrotask(() => focus(document.querySelector("[data-key=language]")));
  isTranslating = false;
  return html(
    "header",
    { class: "bar" },
    heading && html("a", { class: "tool", href: back, "aria-label": label, title: label }, icon(picture)),
    heading ?? html("span"),
    speedMenu(),
    button(
      { class: "tool", "aria-label": words.otherLanguage, title: words.otherLanguage, "data-key": "language" },
      translate,
      language === "ru" ? "EN" : "RU",
    ),
    button(
      { class: "tool", "aria-label": words.rules },
      () => openRules(rules),
      icon("rules"),
      html("span", { class: "roomy" }, words.rules),
    ),
  );
}
