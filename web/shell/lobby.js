// Finding an online game: by a name that was agreed, or among the open rooms.

import { findRoom, listOpenRooms } from "../api.js";
import { knownGame } from "../games/catalogue.js";
import { EntryList } from "../parts/entry-list.js";
import { useIntervalCount } from "../parts/interval.js";
import { Problem, useAttempt, useRequest } from "../parts/requests.js";
import { navigateAfter, useTitle } from "../parts/router.js";
import { useId, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { roomEntry } from "./entries.js";
import { MAX_ROOM_NAME_CHARS } from "./new-room.js";

const POLL_MILLISECONDS = 4000;

/** @param {Omit<import("../games/catalogue.js").Catalogue, "all">} props */
export function Lobby({ games, library }) {
  useTitle("Play online");
  const id = useId();
  const open = useRequest(listOpenRooms, [useIntervalCount(POLL_MILLISECONDS)]);
  const [name, setName] = useState("");
  const [unused, setUnused] = useState(/** @type {{ finished?: string } | null} */ (null));
  const { error, attempt } = useAttempt();

  /** @param {Event} event */
  const find = (event) => {
    event.preventDefault();
    attempt(() =>
      navigateAfter(async () => {
        const room = await findRoom(name);
        if (room && !room.outcome) return `/room/${room.id}`;
        setUnused({ finished: room?.id });
        return undefined;
      }),
    );
  };
  const named = name.trim() && `#${new URLSearchParams({ name })}`;
  /** @param {import("../games/page").Game} game */
  const link = (game) => h("a", { class: "button", href: `/new/${game.name}/online${named}` }, game.title);
  return h(
    "div",
    { class: "sheet" },
    h("h1", null, "Play online"),
    h(
      "form",
      { class: "fields by-name", onSubmit: find },
      h("label", { for: id }, "Agree on a name with a friend, and both type it here"),
      h(
        "div",
        { class: "buttons" },
        h("input", {
          id,
          type: "text",
          required: true,
          maxlength: MAX_ROOM_NAME_CHARS,
          value: name,
          onInput: (/** @type {{ currentTarget: { value: string } }} */ event) => {
            setName(event.currentTarget.value);
            setUnused(null);
          },
        }),
        h("button", { class: "primary" }, "Go"),
      ),
      h(Problem, { error }),
    ),
    h(
      "p",
      { role: "status" },
      unused && h("strong", null, "No game is under way by that name, so you are first. "),
      unused?.finished && [h("a", { href: `/room/${unused.finished}` }, "See the last one"), ". "],
      unused ? "Choose the game:" : "Or open a room of your own:",
    ),
    h("div", { class: "buttons" }, games.map(link)),
    h("details", null, h("summary", null, "From the library"), h("div", { class: "buttons" }, library.map(link))),
    h(Problem, { error: open.error }),
    h(EntryList, {
      title: "Open rooms",
      entries: open.value?.map((room) => roomEntry(room, knownGame(room.game))),
    }),
    open.value?.length === 0 && h("small", null, "No listed room has a free seat just now."),
  );
}
