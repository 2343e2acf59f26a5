// The form for a new study, generated from the game's option specs.

import { checkStudy, startStudy } from "../api.js";
import { hostToken } from "../parts/person.js";
import { capitalised, Problem, useAttempt, useRequest } from "../parts/requests.js";
import { navigate } from "../parts/router.js";
import { useStored } from "../parts/storage.js";
import { useId } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { blankDraft, fileOf, valuesOf } from "./draft.js";

/** @import { OptionSpec } from "../messages.generated" */
/** @import { Draft } from "./draft.js" */

export const DRAFT_KEY = "study";

/** @type {(use: (value: string) => void) => (event: Event) => void} */
const onValue = (use) => (event) => use(/** @type {HTMLInputElement} */ (event.currentTarget).value);

/** @param {{ games: import("../games/page").Game[] }} props */
export function StudyForm({ games }) {
  const [draft, setDraft] = useStored(DRAFT_KEY, blankDraft(games[0]?.name ?? ""));
  const game = games.find(({ name }) => name === draft.game) ?? games[0];
  const text = fileOf(draft);
  const outline = useRequest(() => checkStudy(text, hostToken()), [text]);
  const { error, busy, attempt } = useAttempt();
  /** @param {Partial<Draft>} change */
  const change = (change) => setDraft({ ...draft, ...change });
  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    attempt(async () => navigate(`/lab/${(await startStudy(text, hostToken())).id}`));
  };
  const size = outline.value && !outline.error ? outline.value : null;
  return h(
    "form",
    { class: "fields study-form", noValidate: true, onSubmit },
    h("h2", null, "New study"),
    draft.text === null && game && h(Fields, { games, game, draft, change }),
    h(
      "details",
      { open: draft.text !== null || undefined },
      h("summary", null, "The study as a file"),
      h("textarea", {
        "aria-label": "The study as a file",
        rows: 12,
        spellcheck: false,
        value: text,
        onInput: onValue((text) => change({ text })),
      }),
      h("small", null, "Edit it or paste your own. The same file runs with ", h("code", null, "quadrille sweep"), "."),
    ),
    h(Problem, { error: outline.error || error }),
    h(
      "div",
      { class: "buttons" },
      h("button", { class: "primary", disabled: busy || !size }, "Start the study"),
      draft.text !== null && h("button", { type: "button", onClick: () => change({ text: null }) }, "Back to the form"),
      h(
        "small",
        { role: "status" },
        size &&
          `${size.combinations} combination${size.combinations === 1 ? "" : "s"}, and up to ${size.games.toLocaleString("en")} games in all`,
      ),
    ),
  );
}

/**
 * @param {{ games: import("../games/page").Game[], game: import("../games/page").Game, draft: Draft,
 *   change: (change: Partial<Draft>) => void }} props
 */
function Fields({ games, game, draft, change }) {
  const bots = useId();
  /**
   * @type {(key: "title" | "bot" | "games" | "precision", label: string, help: string, more: object) =>
   *   import("../vendor/preact").ComponentChild}
   */
  const typed = (key, label, help, more) =>
    h(Row, {
      label,
      help,
      control: (ids) =>
        h("input", { ...ids, ...more, value: draft[key], onInput: onValue((value) => change({ [key]: value })) }),
    });
  /** @type {(name: string, values: string | null) => void} */
  const setOption = (name, values) => {
    const { [name]: _, ...others } = draft.options;
    change({ options: values === null ? others : { ...draft.options, [name]: values } });
  };
  const chosen = Object.keys(draft.options).flatMap((name) => game.options.filter((spec) => spec.name === name));
  return [
    h(Row, {
      label: "Game",
      control: (ids) =>
        h(
          "select",
          { ...ids, value: game.name, onChange: onValue((name) => change(blankDraft(name))) },
          games.map(({ name, title }) => h("option", { value: name }, title)),
        ),
    }),
    chosen.map((spec) =>
      h(Option, {
        key: spec.name,
        spec,
        typed: draft.options[spec.name] ?? "",
        onChange: (values) => setOption(spec.name, values),
      }),
    ),
    h(Row, {
      label: "Options",
      help: "Give an option several values, and each combination is played. Put commas between them, or semicolons if a value has commas of its own. A dash leaves the option unset.",
      control: (ids) =>
        h(
          "select",
          { ...ids, value: "", onChange: onValue((name) => setOption(name, "")) },
          h("option", { value: "" }, "Add one to set or vary…"),
          game.options
            .filter((spec) => !chosen.includes(spec))
            .map(({ name }) => h("option", { value: name }, capitalised(name))),
        ),
    }),
    typed("bot", "Bot", "Name one to learn how that bot fares. Leave it empty to learn about the game", {
      list: bots,
      placeholder: "The strongest, at several efforts",
      spellcheck: false,
    }),
    h(
      "datalist",
      { id: bots },
      game.opponents.map(({ label, bot }) => h("option", { value: bot }, label)),
    ),
    typed("games", "Games", "For each combination", {
      inputMode: "numeric",
      placeholder: draft.precision ? "As many as it takes" : "200",
    }),
    typed("precision", "Precision", "Stop once each share of the wins is known to so many points", {
      inputMode: "decimal",
    }),
    typed("title", "Title", "", { placeholder: `A study of ${game.title}` }),
  ];
}

/**
 * @param {{ label: string, help?: string,
 *   control: (ids: { id: string }) => import("../vendor/preact").ComponentChild }} props
 */
function Row({ label, help, control }) {
  const id = useId();
  const ids = { id, "aria-describedby": help ? `${id}-help` : undefined };
  return h(
    "div",
    { class: "row" },
    h("label", { for: id, id: `${id}-label` }, label),
    control(ids),
    help && h("small", { id: `${id}-help` }, help),
  );
}

/** @param {{ spec: OptionSpec, typed: string, onChange: (typed: string | null) => void }} props */
function Option({ spec, typed, onChange }) {
  const checked = valuesOf(typed);
  /** @type {(choices: string[], choice: string) => import("../vendor/preact").ComponentChild} */
  const checkbox = (choices, choice) => {
    const toggle = () => onChange(choices.filter((other) => checked.includes(other) !== (other === choice)).join(", "));
    return h(
      "label",
      { class: "checkbox" },
      h("input", { type: "checkbox", checked: checked.includes(choice), onChange: toggle }),
      choice,
    );
  };
  /** @param {{ id: string }} ids */
  const values = (ids) =>
    spec.type === "choice"
      ? h(
          "div",
          { role: "group", "aria-labelledby": `${ids.id}-label` },
          spec.choices.map((choice) => checkbox(spec.choices, choice)),
        )
      : h("input", { ...ids, value: typed, spellcheck: false, onInput: onValue(onChange) });
  const remove = {
    type: /** @type {const} */ ("button"),
    class: "quiet",
    "aria-label": `Remove ${spec.name}`,
    onClick: () => onChange(null),
  };
  return h(Row, {
    label: capitalised(spec.name),
    help: spec.help + ("min" in spec ? ` (${spec.min} to ${spec.max})` : ""),
    control: (ids) => h("div", { class: "values" }, values(ids), h("button", remove, "✕")),
  });
}
