// Building elements. Strings only ever become text nodes, so what people type stays text.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function, such as `onclick`, becomes a listener.
 * @param {Child[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, name.startsWith("aria-") ? "true" : "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} act
 * @param {Child[]} children
 */
export function button(attributes, act, ...children) {
  return html("button", { type: "button", ...attributes, onclick: () => act() }, ...children);
}

/** Draws the present screen again, from what the server holds. */
export function redraw() {
  dispatchEvent(new Event("redraw"));
}

/**
 * A message, with what it has in backticks set as code.
 * @param {string} text
 */
export function withCode(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/**
 * Replaces an element's children. The keyboard's focus stays on the one with the same `data-key`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function setChildren(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren();
  populate(parent, {}, children);
  if (key) focus(parent.querySelector(`[data-key="${key}"]`));
}

/** @param {Element | null | undefined} element */
export function focus(element) {
  const menuIsOpen = CSS.supports("selector(:open)") && document.querySelector("select:open");
  if (element instanceof HTMLElement && !menuIsOpen) element.focus({ preventScroll: true });
}

/**
 * Brings the keyboard to a part of the page, but to no button in it: a press that was meant for what had the focus
 * before must not play a card, show a secret or end a game.
 * @param {Element | null | undefined} part
 */
export function focusRegion(part) {
  part?.setAttribute("tabindex", "-1");
  focus(part);
}

/**
 * Listens for keys that are not meant for a field, a dialog or the browser.
 * @param {AbortSignal} signal
 * @param {(code: string) => boolean} handle Says whether it used the key.
 */
export function onKeys(signal, handle) {
  /** @param {KeyboardEvent} event */
  const listen = (event) => {
    // A menu needs only the keys that move through it.
    const fields = /^(Digit|Numpad\d|Key|Escape)/.test(event.code) ? "input" : "input, select";
    const taken = event.target instanceof Element && event.target.closest(fields);
    if (taken || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.repeat && !event.code.startsWith("Arrow")) return;
    if (handle(event.code)) event.preventDefault();
  };
  document.addEventListener("keydown", listen, { signal });
}
