// How to reach a room: its link, its name, and the private link that holds a seat's token.

import { Copyable } from "../parts/copyable.js";
import { OnlyHere, OtherDevice } from "../parts/other-device.js";
import { sharedAddress } from "../parts/person.js";
import { h } from "../vendor/preact.js";
import { privatePath } from "./seat-tokens.js";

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
    h(RoomLink, { room, title: "Link for friends and spectators", isAlone: !token }),
    token &&
      h(OtherDevice, {
        title: "Private link",
        path: privatePath(room.id, token),
        note: "Use on another device: it hands on this seat alone. Whoever has it can move for you.",
      }),
  );
}

/** @param {{ room: Room, title: string, isAlone?: boolean }} props */
function RoomLink({ room, title, isAlone = true }) {
  const link = sharedAddress(`/room/${room.id}`);
  return h(
    "div",
    { class: "room-link" },
    h(Copyable, { title, text: link, rows: 1 }),
    room.name && h("small", null, "Or tell them to go to Online, and give the name “", h("bdi", null, room.name), "”."),
    isAlone && h(OnlyHere, { link }),
  );
}
