// The part of the new-game form that only an online game has.

import { findRoom } from "../api.js";
import { Refusal } from "../http.js";
import { clockInAddress, dropFromAddress } from "../parts/new-game-address.js";
import { useStored } from "../parts/storage.js";
import { MAX_NICKNAME_CHARS, myNickname, openRoom, setMyNickname } from "../room/seat-tokens.js";
import { clockTerms } from "../room/words.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @import { NewRoom, TimeControl } from "../messages.generated" */
/** @import { ComponentChild } from "../vendor/preact" */

export const MAX_ROOM_NAME_CHARS = 48;
const TAKEN = 409;

/** @type {(TimeControl | null)[]} */
const CLOCKS = [
  null,
  ...Object.entries({ 3: 2, 5: 3, 10: 5, 15: 10, 30: 20, 60: 30 }).map(([minutes, increment]) => ({
    seconds: Number(minutes) * 60,
    increment,
    per_turn: false,
  })),
  ...[1, 3, 7, 14].map((days) => ({ seconds: days * 86_400, increment: 0, per_turn: true })),
];

/**
 * @param {string[]} seats
 * @param {(string | null)[]} players
 */
export function useRoomForm(seats, players) {
  const [nickname, setNickname] = useState(myNickname);
  const [name, setName] = useState(() => new URLSearchParams(location.hash.slice(1)).get("name") ?? "");
  const [seatName, setSeatName] = useState("");
  const [remembered, remember] = useStored("clock", clockTerms(null));
  const [linked] = useState(clockInAddress);
  const [terms, setTerms] = useState(linked === undefined ? remembered : clockTerms(linked));
  const clocks = new Map([...CLOCKS, linked ?? null].map((clock) => [clockTerms(clock), clock]));
  const [listed, setListed] = useState(false);
  const [existingRoom, setExistingRoom] = useState("");
  const forPeople = seats.filter((_, seat) => players[seat] === null);

  /** @param {NewRoom} game */
  const open = async (game) => {
    setMyNickname(nickname);
    setExistingRoom("");
    const mine = forPeople.includes(seatName) ? seatName : forPeople[Math.floor(Math.random() * forPeople.length)];
    const clock = clocks.get(terms) ?? undefined;
    try {
      await openRoom({ ...game, seat: mine ? seats.indexOf(mine) : undefined, nickname, name, listed, clock });
    } catch (error) {
      // The name is taken, perhaps by the friend whom the user wants to meet, so offer to join that room.
      if (error instanceof Refusal && error.status === TAKEN) setExistingRoom((await findRoom(name))?.id ?? "");
      throw error;
    }
  };

  /** @param {string} terms */
  const chooseClock = (terms) => {
    dropFromAddress("clock");
    remember(terms);
    setTerms(terms);
  };

  /** @type {(label: string, control: ComponentChild, help?: string) => ComponentChild} */
  const row = (label, control, help) =>
    h("label", { class: "row" }, h("span", null, label), control, help && h("small", null, help));
  /**
   * @type {(value: string, set: (value: string) => void) => { value: string,
   *   onInput: (event: { currentTarget: { value: string } }) => void }}
   */
  const bound = (value, set) => ({ value, onInput: (event) => set(event.currentTarget.value) });
  /** @param {string} value */
  const option = (value) => h("option", { value }, value);
  const fields = [
    forPeople.length > 1 &&
      row(
        "You play",
        h("select", bound(seatName, setSeatName), h("option", { value: "" }, "Any, at random"), forPeople.map(option)),
      ),
    row(
      "Your name",
      h("input", {
        type: "text",
        placeholder: "Anonymous",
        maxlength: MAX_NICKNAME_CHARS,
        ...bound(nickname, setNickname),
      }),
    ),
    row("Clock", h("select", bound(terms, chooseClock), [...clocks.keys()].map(option))),
    row(
      "Room name",
      h("input", { type: "text", maxlength: MAX_ROOM_NAME_CHARS, ...bound(name, setName) }),
      "Anybody who knows it can find the room. Without one, only the link leads there.",
    ),
    h(
      "label",
      { class: "checkbox" },
      h("input", { type: "checkbox", checked: listed, onChange: () => setListed(!listed) }),
      "List it among the open rooms",
    ),
  ];
  return {
    fields,
    open,
    remedy: existingRoom && h("a", { class: "button", href: `/room/${existingRoom}` }, "Join it"),
  };
}
