// The form for a new study: its fields, or else its file as text.

import { checkStudy, startStudy } from "../api.js";
import { useGame } from "../games/catalogue.js";
import { isVisitorsGame } from "../games/links.js";
import { useConfirm, WayBack } from "../parts/confirm.js";
import { button, choice, row } from "../parts/controls.js";
import { inFormWords } from "../parts/option-words.js";
import { hostToken } from "../parts/person.js";
import { Problem, useAttempt, useRequest } from "../parts/requests.js";
import { navigateAfter } from "../parts/router.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { blankDraft, fileOf, turnedTo, useDrafts } from "./draft.js";
import { StudyFields } from "./fields.js";

/** @import { GameInfo } from "../messages.generated" */

/** @param {{ games: GameInfo[] }} props */
export function StudyForm({ games: listed }) {
  const [drafts, setDrafts] = useDrafts();
  // The rule file that the form was opened with stays in its menu.
  const [ownName] = useState(() => drafts.forms.slice(0, 1).find(({ game }) => isVisitorsGame(game))?.game);
  const own = useGame(ownName);
  const games = own.game ? [own.game, ...listed] : listed;
  return ownName && !own.game && !own.error ? null : h(Form, { games, drafts, setDrafts });
}

/** @param {{ games: GameInfo[], drafts: import("./draft.js").Drafts, setDrafts: (drafts: import("./draft.js").Drafts) => void }} props */
function Form({ games, drafts, setDrafts }) {
  const game = games.find(({ name }) => name === drafts.forms[0]?.game) ?? games[0];
  /** @param {string} game */
  const draftOf = (game) => drafts.forms.find((draft) => draft.game === game) ?? blankDraft(game);
  /** @param {import("./draft.js").Draft} draft */
  const setDraft = (draft) =>
    setDrafts({ ...drafts, forms: [draft, ...drafts.forms.filter(({ game }) => game !== draft.game)] });
  const draft = draftOf(game?.name ?? "");
  const isFile = drafts.text !== null;
  const text = drafts.text ?? fileOf(draft);
  const [showsFile, setShowsFile] = useState(isFile);
  const outline = useRequest(() => checkStudy(text, hostToken()), [text]);
  const { error, busy, attempt } = useAttempt();
  const { ask, dialog } = useConfirm();

  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    attempt(() => navigateAfter(async () => `/lab/${(await startStudy(text, hostToken())).id}`));
  };
  /** @param {string | null} file */
  const turnTo = (file) => {
    setDrafts(turnedTo(drafts, file));
    setShowsFile(file !== null);
  };
  /** @param {string} file */
  const wayBack = (file) => {
    const onYes = () => setDrafts({ ...drafts, setAside: drafts.setAside.filter((other) => other !== file) });
    const discard = () =>
      ask({ title: "Discard this file?", detail: "It cannot be brought back.", yes: "Discard", onYes });
    return h(
      WayBack,
      { key: file, label: "Back to the file", onBack: () => turnTo(file) },
      "Your file is set aside: ",
      h("code", null, file),
      button("Discard it", discard, { class: "link" }),
    );
  };
  const size = outline.value && !outline.error ? outline.value : null;
  const problem = outline.error || error;
  return h(
    "form",
    { class: "fields study-form", onSubmit },
    h("h2", null, "New study"),
    drafts.setAside.map(wayBack),
    !isFile &&
      game && [
        row(
          "Game",
          choice({
            choices: games.map(({ name, title }) => [
              name,
              isVisitorsGame(name) ? `${title} (from the workshop)` : title,
            ]),
            value: game.name,
            label: "Game",
            onChoose: (name) => setDraft(draftOf(name)),
          }),
        ),
        h(StudyFields, { key: game.name, game, draft, onChange: setDraft }),
      ],
    h(
      "details",
      { open: showsFile, onToggle: (/** @type {ToggleEvent} */ event) => setShowsFile(event.newState === "open") },
      h("summary", null, "The study as a file"),
      h("textarea", {
        "aria-label": "The study as a file",
        rows: 12,
        spellcheck: false,
        value: text,
        onInput: (/** @type {{ currentTarget: { value: string } }} */ { currentTarget }) =>
          setDrafts({ ...drafts, text: currentTarget.value }),
      }),
      h("small", null, "Edit it or paste your own. The same file runs with ", h("code", null, "quadrille sweep"), "."),
    ),
    h(
      "div",
      { class: "outcome" },
      h(Problem, { error: isFile ? problem : inFormWords(withoutFile(problem), game?.options ?? []) }),
      h(
        "div",
        { class: "buttons" },
        h("button", { class: "primary", disabled: busy || !size }, "Start the study"),
        isFile && button("Back to the form", () => turnTo(null)),
        h(
          "small",
          { role: "status" },
          size &&
            `${size.combinations} combination${size.combinations === 1 ? "" : "s"}, and up to ${size.games.toLocaleString("en")} games in all`,
        ),
      ),
    ),
    dialog,
  );
}

/** Leaves out of an error what only the author of a file could use. @param {string} error */
const withoutFile = (error) =>
  error
    .replace(/^1 of 1 combination cannot be played:\s+these rules: /, "")
    .replace(/; change them, or .*:/, ":")
    .replaceAll(/\bline \d+: /g, "");
