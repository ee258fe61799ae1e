// The host's panel at a table with phones: the QR code, and who has which seat.

import { icon, iconButton } from "../art/sprites.js";
import { html, svg } from "../dom.js";
import { namesOf, words } from "../words/index.js";
import { botOptions } from "./bots.js";

/** A scanner needs this many light squares around a QR code. */
const QUIET_ZONE = 4;

/** @param {string[]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) => [...row].map((square, x) => (square === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const size = rows.length + 2 * QUIET_ZONE;
  const frame = { class: "qr", viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}` };
  return svg("svg", { ...frame, role: "img", "aria-label": words.qrCode }, svg("path", { d: squares.join("") }));
}

/** @param {Invitation} invitation */
export function invitationCard({ address, code, qr }) {
  return html(
    "div",
    { class: "invitation" },
    qrCode(qr),
    html(
      "div",
      {},
      html("h2", {}, words.scanToJoin),
      html("p", { class: "aside" }, words.orOpen),
      html("p", { class: "address" }, address.slice("http://".length, -1)),
      html("p", { class: "aside" }, words.andTypeCode),
      html("p", { class: "code" }, `${code.slice(0, 4)} ${code.slice(4)}`),
    ),
  );
}

/**
 * @param {Lobby} lobby
 * @param {SeatState[]} seats
 * @param {(player: number, bot: string | null) => void} change Gives an empty seat to a bot, or frees a taken one.
 */
export function seatRows(lobby, seats, change) {
  const names = namesOf(seats);
  const people = seats.filter(({ person }) => person).length;
  return seats.map(({ person, empty, awaited }, player) => {
    const name = names[player];
    const free = () => confirm(words.confirmFreeSeat(name)) && change(player, null);
    const prompt = html("option", { value: "" }, words.giveToBot);
    const menu = html("select", { "aria-label": words.botOfSeat(player + 1) }, prompt, ...botOptions(lobby));
    menu.addEventListener("change", () => change(player, menu.value));
    return html(
      "li",
      { class: empty && "empty" },
      icon(person ? "person" : "bot"),
      html("bdi", { class: "name" }, empty ? words.emptySeat(player + 1) : name),
      awaited && !empty && html("span", { class: "aside" }, words.notReady),
      empty ? people > 1 && menu : person && iconButton("close", words.freeSeat(name), free),
    );
  });
}
