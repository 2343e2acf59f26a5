// The new-game form, generated from the game's option specs.

import { createTable, preview } from "../api.js";
import { GameLinks } from "../games/links.js";
import { useStableValue } from "../parts/hooks.js";
import { dropFromAddress, playersInAddress } from "../parts/new-game-address.js";
import { OptionFields } from "../parts/option-fields.js";
import { firstValues } from "../parts/option-values.js";
import { inFormWords } from "../parts/option-words.js";
import { PlayerChoice, Swatch } from "../parts/player-choice.js";
import { Problem, useAttempt, useRequest } from "../parts/requests.js";
import { navigateAfter, useTitle } from "../parts/router.js";
import { useStored } from "../parts/storage.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { useRoomForm } from "./new-room.js";

/** @import { Game } from "../games/page" */
/** @import { Chosen } from "../parts/option-values.js" */

/** @param {{ game: Game, isOnline: boolean }} props */
export function NewGame({ game, isOnline }) {
  useTitle(`New game of ${game.title}`);
  // The choices live in the address, so that it can be reloaded or sent to a friend.
  const [chosen, setChosen] = useState(() => optionsInAddress(game));
  const [remembered, remember] = useStored(
    `${isOnline ? "guests" : "players"}.${game.name}`,
    /** @type {(string | null)[]} */ ([null]),
  );
  const linked = playersInAddress();
  const wanted = linked.length > 0 ? linked : remembered;
  const options = useStableValue(firstValues(chosen));
  const start = useRequest(() => preview({ game: game.name, options, moves: "" }), [game.name, options]);
  const { error, busy, attempt } = useAttempt();
  const seats = start.value?.seats ?? [];
  const players = seats.map((_, seat) =>
    wanted[seat] === undefined && !isOnline ? game.usual_bot : (wanted[seat] ?? null),
  );
  const room = useRoomForm(seats, players);
  const begin = async () => {
    const setup = { game: game.name, options, players };
    return isOnline ? room.open(setup) : navigateAfter(async () => `/play/${(await createTable(setup)).id}`);
  };
  /** @type {(label: string, path: string, isCurrent: boolean) => import("../vendor/preact").ComponentChild} */
  const where = (label, path, isCurrent) =>
    h(
      "a",
      { class: "button", href: `/new/${game.name}${path}?${new URLSearchParams(options)}`, "aria-current": isCurrent },
      label,
    );

  /** @param {Chosen} next */
  const choose = (next) => {
    setChosen(next);
    history.replaceState(null, "", `?${new URLSearchParams(firstValues(next))}${location.hash}`);
  };
  const seatRows = seats.map((seat, index) =>
    h(
      "label",
      { class: "row" },
      h("span", null, h(Swatch, { colour: game.seatColours[index] }), seat),
      h(PlayerChoice, {
        seat,
        player: players[index] ?? null,
        opponents: game.opponents,
        onChange: (player) => {
          dropFromAddress("player");
          remember(players.with(index, player));
        },
      }),
    ),
  );

  return h(
    "div",
    { class: "sheet new-game" },
    h(
      "form",
      {
        class: "fields",
        onSubmit: (/** @type {Event} */ event) => {
          event.preventDefault();
          attempt(begin);
        },
      },
      h("h1", null, `New game of ${game.title}`),
      game.has_rules &&
        h("p", null, game.summary, " ", game.authors && h("span", { class: "credit" }, `By ${game.authors}`)),
      h(
        "p",
        { class: "links" },
        h("a", { href: `/rules/${game.name}` }, "How to play"),
        h(GameLinks, { game, options }),
      ),
      h(
        "div",
        { class: "buttons where" },
        where("At this screen", "", !isOnline),
        where("Online", "/online", isOnline),
      ),
      // The seats come after the options, so that a control does not move when it changes their number.
      h(OptionFields, { game, chosen, onChange: choose }, h("hr", null), seatRows, isOnline && room.fields),
      h(
        "div",
        { class: "outcome" },
        h(Problem, { error: start.error ? inFormWords(start.error, game.options) : error }, error && room.remedy),
        h(
          "div",
          { class: "buttons" },
          h("button", { class: "primary", disabled: busy || !start.value }, isOnline ? "Open the room" : "Start"),
        ),
      ),
    ),
    h(
      "div",
      { class: "preview", inert: true },
      start.value && h(game.Board, { frame: start.value.frame, seats, lastTurn: [], playable: false, input: () => {} }),
    ),
  );
}

/**
 * Anything else in the query is passed over, since the form would have no way to remove it.
 * @type {(game: Game) => Chosen}
 */
function optionsInAddress(game) {
  const query = [...new URLSearchParams(location.search)].map(([name, value]) => [name.toLowerCase(), value.trim()]);
  const isOption = (/** @type {string} */ name) => game.options.some((spec) => spec.name === name);
  return new Map(query.flatMap(([name = "", value]) => (value && isOption(name) ? [[name, [value]]] : [])));
}
