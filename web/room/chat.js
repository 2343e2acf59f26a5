// The room's chat, its list of spectators, and this viewer's nickname.

import { useStored } from "../parts/storage.js";
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { useRemarkDeletion } from "./moderation.js";
import { MAX_NICKNAME_CHARS, myNickname } from "./seat-tokens.js";

/** @import { RoomProps } from "./props" */

const MAX_REMARK_CHARS = 500;

/** @param {RoomProps} props */
export function Chat({ membership, session }) {
  const { chat, seats, seat: me, players } = session.table;
  const [draft, setDraft] = useState("");
  const [hidesSpectators, setHidesSpectators] = useStored("hides-spectators", false);
  const deletion = useRemarkDeletion(session.table.id);
  const list = useRef(/** @type {HTMLDivElement | null} */ (null));
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (list.current && isAtEnd.current) list.current.scrollTop = list.current.scrollHeight;
  }, [chat.at(-1)]);

  /** @param {Event} event */
  const say = async (event) => {
    event.preventDefault();
    if (!draft.trim()) return;
    isAtEnd.current = true;
    setDraft("");
    // If sending fails, put the text back in the field.
    if (!(await membership.act({ action: "say", text: draft, nickname: myNickname() })))
      setDraft((now) => now || draft);
  };
  /** @param {import("../messages.generated").ChatLine} line */
  const show = ({ number, time, seat, nickname, text }) =>
    h(
      "p",
      { key: number, class: nickname === null ? "note" : "", title: new Date(time).toLocaleString() },
      nickname !== null && deletion.buttonFor({ number, time, seat, nickname, text }),
      // The seat comes first and from the server, so that no nickname can pass for a player.
      nickname !== null && [
        h("small", null, seat === null ? "Spectator " : `${seats[seat]} `),
        h("bdi", { class: "speaker" }, nickname),
        " ",
      ],
      h("bdi", null, text),
    );
  const player = me === null ? undefined : players[me];
  const canHide = me !== null && chat.some(({ seat }) => seat === null);
  return h(
    "section",
    { class: "chat", "aria-label": "Chat" },
    h(Nickname, {
      known: player?.kind === "person" ? player.nickname : myNickname(),
      onChange: (name) => membership.rename(name),
    }),
    h(
      "div",
      {
        class: "lines",
        ref: list,
        role: "log",
        tabindex: 0,
        "aria-label": "Remarks",
        onScroll: () => {
          const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = list.current ?? {};
          isAtEnd.current = scrollHeight - scrollTop - clientHeight < 40;
        },
      },
      chat.filter(({ seat }) => seat !== null || !(canHide && hidesSpectators)).map(show),
    ),
    deletion.outcome,
    h(Spectators, { presence: membership.presence }),
    canHide &&
      h(
        "label",
        { class: "checkbox" },
        h("input", {
          type: "checkbox",
          checked: hidesSpectators,
          onChange: () => setHidesSpectators(!hidesSpectators),
        }),
        h("small", null, "Hide what spectators say"),
      ),
    h(
      "form",
      { onSubmit: say },
      h("input", {
        type: "text",
        "aria-label": "Say something",
        placeholder: "Say something",
        maxlength: MAX_REMARK_CHARS,
        autocomplete: "off",
        value: draft,
        onInput: (/** @type {{ currentTarget: { value: string } }} */ event) => setDraft(event.currentTarget.value),
      }),
      h("button", null, "Send"),
    ),
  );
}

/** @param {{ known: string, onChange: (nickname: string) => void }} props */
function Nickname({ known, onChange }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  useLayoutEffect(() => setTyped(null), [known]);
  return h(
    "label",
    { class: "nickname" },
    h("small", null, "Your name"),
    h("input", {
      type: "text",
      placeholder: "Anonymous",
      maxlength: MAX_NICKNAME_CHARS,
      value: typed ?? (known === "Anonymous" ? "" : known),
      onInput: (/** @type {{ currentTarget: { value: string } }} */ event) => setTyped(event.currentTarget.value),
      onChange: (/** @type {{ currentTarget: { value: string } }} */ event) => onChange(event.currentTarget.value),
    }),
  );
}

/** @param {{ presence: RoomProps["membership"]["presence"] }} props */
function Spectators({ presence: { spectators, nicknames } }) {
  const names = nicknames.map((nickname, index) => [index > 0 && ", ", h("bdi", null, nickname)]);
  const more = spectators > nicknames.length && ` and ${spectators - nicknames.length} more`;
  return spectators > 0 && h("small", { class: "spectators" }, "Watching: ", names, more);
}
