// The new-game form, generated from the game's option specs.

import { createTable, preview } from "../api.js";
import { useStableValue } from "../parts/hooks.js";
import { PlayerChoice, Swatch } from "../parts/player-choice.js";
import { capitalised, Problem, useAttempt, useRequest } from "../parts/requests.js";
import { navigate, useTitle } from "../parts/router.js";
import { useStored } from "../parts/storage.js";
import { useId, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { useRoomForm } from "./new-room.js";

/** @import { OptionSpec } from "../messages.generated" */

/** @param {{ game: import("../games/page").Game, isOnline: boolean }} props */
export function NewGame({ game, isOnline }) {
  useTitle(`New game of ${game.title}`);
  // The choices live in the address, so that it can be reloaded or sent to a friend.
  const [values, setValues] = useState(() => Object.fromEntries(new URLSearchParams(location.search)));
  const [chosen, setChosen] = useStored(
    `${isOnline ? "guests" : "players"}.${game.name}`,
    /** @type {(string | null)[]} */ ([null]),
  );
  const options = useStableValue(withoutDefaults(values, game.options));
  const start = useRequest(() => preview({ game: game.name, options, moves: "" }), [game.name, options]);
  const { error, busy, attempt } = useAttempt();
  const seats = start.value?.seats ?? [];
  const players = seats.map((_, seat) =>
    chosen[seat] === undefined && !isOnline ? game.usual_bot : (chosen[seat] ?? null),
  );
  const room = useRoomForm(seats, players);
  const begin = async () => {
    const wanted = { game: game.name, options, players };
    return isOnline ? room.open(wanted) : navigate(`/play/${(await createTable(wanted)).id}`);
  };
  /** @type {(label: string, path: string, isCurrent: boolean) => import("../vendor/preact").ComponentChild} */
  const where = (label, path, isCurrent) =>
    h(
      "a",
      { class: "button", href: `/new/${game.name}${path}?${new URLSearchParams(options)}`, "aria-current": isCurrent },
      label,
    );

  /** @param {OptionSpec} spec */
  const field = (spec) =>
    h(Field, {
      spec,
      value: values[spec.name] ?? spec.default ?? "",
      onChange: (value) => {
        const next = { ...values, [spec.name]: value };
        setValues(next);
        history.replaceState(null, "", `?${new URLSearchParams(withoutDefaults(next, game.options))}${location.hash}`);
      },
    });
  const offered = game.options.filter(hasChoice);
  const advanced = offered.filter((spec) => spec.advanced);
  const [opensAdvanced] = useState(advanced.some((spec) => spec.name in options));

  return h(
    "div",
    { class: "sheet new-game" },
    h(
      "form",
      {
        class: "fields",
        noValidate: true,
        onSubmit: (/** @type {Event} */ event) => {
          event.preventDefault();
          attempt(begin);
        },
      },
      h("h1", null, `New game of ${game.title}`),
      h(
        "div",
        { class: "buttons where" },
        where("At this screen", "", !isOnline),
        where("Online", "/online", isOnline),
      ),
      seats.map((seat, index) =>
        h(
          "label",
          { class: "row" },
          h("span", null, h(Swatch, { colour: game.seatColours[index] }), seat),
          h(PlayerChoice, {
            seat,
            player: players[index] ?? null,
            opponents: game.opponents,
            onChange: (player) => setChosen(players.with(index, player)),
          }),
        ),
      ),
      isOnline && room.fields,
      game.optionsNote && h("small", null, game.optionsNote),
      offered.filter((spec) => !spec.advanced).map(field),
      advanced.length > 0 &&
        h(
          "details",
          { open: opensAdvanced },
          h("summary", null, "More"),
          h("div", { class: "fields" }, advanced.map(field)),
        ),
      h(
        "div",
        { class: "outcome" },
        h(Problem, { error: start.error || error }, error && room.remedy),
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
 * @param {Record<string, string>} values
 * @param {OptionSpec[]} specs
 */
function withoutDefaults(values, specs) {
  const usual = Object.fromEntries(specs.map((spec) => [spec.name, spec.default]));
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => value.trim() && value !== usual[name]));
}

/** @param {OptionSpec} spec */
function hasChoice(spec) {
  return spec.type === "text" || (spec.type === "choice" ? spec.choices.length > 1 : spec.min < spec.max);
}

/** @param {{ spec: OptionSpec, value: string, onChange: (value: string) => void }} props */
function Field({ spec, value, onChange }) {
  const id = useId();
  const shared = {
    id,
    value,
    "aria-describedby": `${id}-help`,
    onInput: (/** @type {{ currentTarget: { value: string } }} */ event) => onChange(event.currentTarget.value),
  };
  const control = () => {
    if (spec.type === "text") return h("input", { ...shared, type: "text", spellcheck: false });
    if (spec.type === "choice")
      return h(
        "select",
        shared,
        spec.default === null && h("option", { value: "" }, "Not set"),
        spec.choices.map((value) => h("option", { value }, capitalised(value.replaceAll("-", " ")))),
      );
    return h("input", {
      ...shared,
      type: "number",
      min: spec.min,
      max: spec.max,
      step: spec.type === "number" ? "any" : 1,
    });
  };
  const range = "min" in spec ? ` (${spec.min} to ${spec.max})` : "";
  return h(
    "div",
    { class: "row" },
    h("label", { for: id }, capitalised(spec.name.replaceAll("_", " "))),
    control(),
    h("small", { id: `${id}-help` }, spec.help + range),
  );
}
