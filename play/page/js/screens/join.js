// A phone's way to a table: the code, a name and a seat.

import { saveSeat, savedSeat } from "../access.js";
import { ApiError, api } from "../api.js";
import { icon, portrait } from "../art/sprites.js";
import { button, html, setChildren, withCode } from "../dom.js";
import { bar } from "../parts/bar.js";
import { loadSetting, saveSetting } from "../storage.js";
import { MAX_NAME, cleanName, namesOf, words } from "../words/index.js";

/** The seats are asked for this often, in milliseconds. */
const POLL_TIME = 1500;

class JoinScreen {
  #signal;
  /** The table at which this browser has a seat. */
  #own;
  #panel = html("div", { class: "panel" });
  #notice = html("p", { class: "notice", role: "alert" });
  #seats = html("ol", { class: "players" });
  #name = html("input", { maxlength: MAX_NAME, autocomplete: "nickname", value: loadSetting("name") });
  #nameLabel = html("label", {}, words.yourName, this.#name);
  #code = html("input", {
    required: true,
    maxlength: 20,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
  });
  #codeForm = html(
    "form",
    {},
    html("label", {}, words.enterCode, this.#code),
    html("button", { class: "primary" }, words.join),
  );
  /** What the panel was last drawn from. It is left alone while that stays the same, since somebody may be typing. */
  #shown = "";

  /**
   * @param {ScreenContext} context
   * @param {Table | null} own
   */
  constructor({ root, lobby, signal }, own) {
    this.#signal = signal;
    this.#own = own;
    const title = html("div", { class: "title" }, html("h1", {}, words.title), portrait("green"));
    setChildren(root, html("main", { class: "join" }, bar(lobby.rules), title, this.#panel));
  }

  /**
   * @param {string} code
   * @param {boolean} wasScanned Whether a phone that has its seat already should go straight to it.
   */
  async run(code, wasScanned) {
    const own = this.#own;
    while (!this.#signal.aborted) {
      code ||= await this.#askForCode();
      const offer = await api.offer(code).catch((error) => {
        if (error instanceof ApiError) return error;
        throw error;
      });
      if (this.#signal.aborted) return;
      const leadsElsewhere = offer && !(offer instanceof ApiError) && offer.table !== own?.id;
      if (wasScanned && own && own.results.length < own.games && !leadsElsewhere) {
        return location.replace(`#/tables/${own.id}`);
      }
      if (offer instanceof ApiError) {
        this.#warn(offer.message);
        if (offer.isPassing) this.#show("offline");
        else code = "";
      } else this.#showOffer(offer, code);
      saveSetting("code", code);
      if (code) await new Promise((resolve) => setTimeout(resolve, POLL_TIME));
    }
  }

  /** @param {string} message */
  #warn(message) {
    setChildren(this.#notice, ...(message ? withCode(message) : []));
  }

  /**
   * @param {string} key
   * @param {HTMLElement[]} content
   */
  #show(key, ...content) {
    if (key === this.#shown) return;
    if (["offline", "code"].includes(this.#shown) && !["offline", "code"].includes(key)) this.#warn("");
    this.#shown = key;
    const own = this.#own;
    const label = own && (own.results.length < own.games ? words.resume : words.lastResults);
    const back = own && html("a", { class: "action", href: `#/tables/${own.id}` }, icon("play"), label);
    setChildren(this.#panel, back, ...content, this.#notice);
  }

  /** @returns {Promise<string>} */
  #askForCode() {
    this.#show("code", this.#codeForm);
    return new Promise((resolve) => {
      this.#codeForm.onsubmit = (event) => {
        event.preventDefault();
        resolve(this.#code.value);
      };
    });
  }

  /**
   * @param {Offer | null} offer
   * @param {string} code
   */
  #showOffer(offer, code) {
    if (!offer) return this.#show("waiting", html("p", { role: "status" }, words.waitingForTable));
    if (offer.table === this.#own?.id) return this.#show("seated");
    if (offer.seats.every(({ empty }) => !empty)) return this.#show("full", html("p", {}, words.noEmptySeat));
    this.#show("seats", this.#nameLabel, this.#seats);
    const state = JSON.stringify(offer);
    if (this.#seats.dataset.state === state) return;
    this.#seats.dataset.state = state;
    const names = namesOf(offer.seats);
    const rows = offer.seats.map(({ empty, person }, player) => {
      const attributes = { class: "action", "data-key": `take-${player}` };
      const content = empty
        ? button(attributes, () => this.#take(offer, code, player), words.takeSeat(player + 1))
        : html("bdi", { class: "name" }, names[player]);
      return html("li", {}, icon(person ? "person" : "bot"), content);
    });
    setChildren(this.#seats, ...rows);
  }

  /**
   * @param {Offer} offer
   * @param {string} code
   * @param {number} player
   */
  async #take({ table }, code, player) {
    const name = cleanName(this.#name.value);
    saveSetting("name", name);
    // One phone must not take a second seat while it waits for the first.
    this.#seats.inert = true;
    try {
      saveSeat(await api.takeSeat({ code, table, player, name: name || words.player(player + 1) }));
      location.replace(`#/tables/${table}`);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#warn(error.message);
      this.#seats.inert = false;
    }
  }
}

/**
 * @param {ScreenContext} context
 * @param {string | undefined} scanned The code in the address, if it has one.
 */
export async function showJoin(context, scanned) {
  const seat = savedSeat();
  const own = seat && (await api.table(seat.table).catch(() => null));
  if (!context.signal.aborted) await new JoinScreen(context, own).run(scanned ?? loadSetting("code") ?? "", !!scanned);
}
