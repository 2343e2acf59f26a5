// A study's fields: the rules to compare, and how the games are played.

import { choice } from "../parts/controls.js";
import { NumberField } from "../parts/number-field.js";
import { OptionFields } from "../parts/option-fields.js";
import { useId, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @import { ComponentChildren } from "../vendor/preact" */
/** @import { Draft } from "./draft.js" */

const USUAL_GAMES = "200";
const GAMES = { min: 1, max: 1e9 };
/** In percentage points. */
const PRECISIONS = ["10", "5", "3", "2", "1"];
const OTHER_BOT = "other";

/** @param {{ game: import("../messages.generated").GameInfo, draft: Draft, onChange: (draft: Draft) => void }} props */
export function StudyFields({ game, draft, onChange }) {
  /** @param {Partial<Draft>} change */
  const change = (change) => onChange({ ...draft, ...change });
  const { tunes } = draft;
  const [isOtherBot, setIsOtherBot] = useState(
    draft.bot !== "" && !game.opponents.some(({ bot }) => bot === draft.bot),
  );
  /** @type {(key: "title" | "bot", id: string, placeholder: string) => ComponentChildren} */
  const typed = (key, id, placeholder) =>
    h("input", {
      id,
      type: "text",
      placeholder,
      spellcheck: key === "title",
      value: draft[key],
      onInput: ({ currentTarget }) => change({ [key]: currentTarget.value }),
    });
  /** @type {[string, string][]} */
  const levels = game.opponents.map(({ bot, label }) => [bot, `${label} bot`]);
  /** @type {[string, string][]} */
  const precisions = [...new Set(["", ...PRECISIONS, draft.precision])].map((points) => [
    points,
    points ? `Once sure to within ${points}%` : "After all the games",
  ]);
  return [
    h("h3", null, "The rules"),
    h("small", null, "Press Compare to give an option several values. Every combination of them is played."),
    h(OptionFields, {
      game,
      chosen: new Map(draft.options),
      canCompare: true,
      onChange: (chosen) => change({ options: [...chosen] }),
    }),
    h("h3", null, "The games"),
    h(Row, {
      label: "Question",
      caption: tunes ? "Poor combinations are dropped early, and the best is checked by bots that think harder." : "",
      control: () =>
        choice({
          choices: [
            ["", "How does each play?"],
            ["tune", "Which is the fairest?"],
          ],
          value: tunes ? "tune" : "",
          label: "Question",
          onChoose: (question) => change({ tunes: question === "tune" }),
        }),
    }),
    h(Row, {
      label: "Played by",
      caption:
        draft.bot || isOtherBot
          ? "The findings will be about this bot, and may not hold for the game."
          : "It plays at several efforts, so the findings are about the game itself.",
      control: () =>
        choice({
          choices: [["", "The strongest bot"], ...levels, [OTHER_BOT, "Another bot…"]],
          value: isOtherBot ? OTHER_BOT : draft.bot,
          label: "Played by",
          onChoose: (bot) => {
            setIsOtherBot(bot === OTHER_BOT);
            change({ bot: bot === OTHER_BOT ? draft.bot || game.usual_bot : bot });
          },
        }),
    }),
    isOtherBot &&
      h(Row, { label: "Bot", caption: "Its name and settings.", control: (id) => typed("bot", id, game.study_bot) }),
    h(Row, {
      label: "Games",
      caption: tunes
        ? "For each combination, on average. The promising ones get most."
        : `${draft.precision ? "The most to play of" : "For"} each combination. Checks of the result add more.`,
      control: (id) =>
        h(NumberField, {
          value: draft.games || (draft.precision || tunes ? "" : USUAL_GAMES),
          label: "Games",
          range: GAMES,
          isBare: true,
          input: { id, placeholder: tunes ? "Usual" : draft.precision ? "No limit" : USUAL_GAMES },
          onChange: (games) => change({ games }),
        }),
    }),
    !tunes &&
      h(Row, {
        label: "Stop",
        caption: draft.precision && "A combination stops when each player's share of the wins is known this well.",
        control: () =>
          choice({
            choices: precisions,
            value: draft.precision,
            label: "Stop",
            onChoose: (precision) => change({ precision }),
          }),
      }),
    h(Row, {
      label: "Title",
      control: (id) => typed("title", id, `${tunes ? "The fairest rules for" : "A study of"} ${game.title}`),
    }),
  ];
}

/** @param {{ label: string, caption?: string, control: (id: string) => ComponentChildren }} props */
function Row({ label, caption, control }) {
  const id = useId();
  return h(
    "div",
    { class: "row option setting" },
    h("label", { for: id }, label),
    h("div", { class: "values" }, h("div", { class: "control" }, control(id))),
    caption && h("small", null, caption),
  );
}
