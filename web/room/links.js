// How to reach a room: its link, its name, and the private link that holds a seat's token.

import { Copyable } from "../parts/copyable.js";
import { h } from "../vendor/preact.js";
import { privateLink } from "./seat-tokens.js";

/** @typedef {import("../messages.generated").RoomSetup} Room */

/** @param {{ room: Room }} props */
export function Invitation({ room }) {
  return h("div", { class: "notice" }, h(RoomLink, { room, title: "Link to send a friend" }));
}

/** @param {{ room: Room, token?: string }} props */
export function Links({ room, token }) {
  return h(
    "div",
    { class: "fields" },
    h(RoomLink, { room, title: "Link for friends and spectators" }),
    token &&
      h(
        "div",
        null,
        h(Copyable, { title: "Private link", text: privateLink(room.id, token), rows: 2 }),
        h("small", null, "Open this on another device to play from there too. Whoever has it can move for you."),
      ),
  );
}

/** @param {{ room: Room, title: string }} props */
function RoomLink({ room, title }) {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  const command = h("code", null, "quadrille serve --listen 0.0.0.0:7411");
  return h(
    "div",
    { class: "room-link" },
    h(Copyable, { title, text: `${location.origin}/room/${room.id}`, rows: 1 }),
    room.name && h("small", null, "Or tell them to go to Online, and give the name “", h("bdi", null, room.name), "”."),
    isLocal &&
      h(
        "small",
        null,
        "It works on this computer only. For your network, run ",
        command,
        " and open the address that it prints.",
      ),
  );
}
