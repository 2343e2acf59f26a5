// Designing a virus, with a dish in which to try it.

import { act, createTable } from "../../api.js";
import { listViruses } from "../../games/virus/api.js";
import { labelsOf, withLabels } from "../../games/virus/labels.js";
import { button, choice, row } from "../../parts/controls.js";
import { Copyable } from "../../parts/copyable.js";
import { Dialog } from "../../parts/dialog.js";
import { dropHandlers, FileButton, fileStem } from "../../parts/files.js";
import { useStableCallback } from "../../parts/hooks.js";
import { Problem, useAttempt, useRequest } from "../../parts/requests.js";
import { navigateAfter, useTitle } from "../../parts/router.js";
import { useEffect, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { appraise, getConfig, readVirus } from "./api.js";
import { isSameDesign, savedName } from "./design.js";
import { FightViewer } from "./fight-viewer.js";
import { useLibrary } from "./library.js";
import { Lists } from "./lists.js";
import { Traits } from "./traits.js";

/** @import { Design, Dish, DesignerConfig, ListedVirus } from "./messages.generated" */

/** More than a valid name takes, so that the server can say what the limit is. */
const MAX_TYPED_NAME = 60;

export function Designer() {
  useTitle("Design a virus");
  const { value, error } = useRequest(() => Promise.all([getConfig(), listViruses()]), []);
  const [config, viruses = []] = value ?? [];
  return config ? h(Editor, { config, viruses }) : h(Problem, { error });
}

/** @param {{ config: DesignerConfig, viruses: ListedVirus[] }} props */
function Editor({ config, ...loaded }) {
  const library = useLibrary(loaded.viruses);
  const { viruses, design, shelf, edit, open, save } = library;
  const [isSharing, setIsSharing] = useState(false);
  const { error, busy, attempt } = useAttempt();
  const { value: appraisal, error: appraisalError } = useRequest(
    async () => ({ design, ...(await appraise(design)) }),
    [design],
  );
  const forms = appraisal?.design === design ? appraisal.forms : null;
  const price = appraisal?.price ?? 0;
  const twin = viruses.find((other) => isSameDesign(other.design, design));
  const hasNamesake = viruses.some((other) => !other.about && other.design.name === savedName(design));
  const [earlier] = shelf;

  const read = useStableCallback(
    (/** @type {string | File | undefined} */ file) => file && attempt(async () => open(await readVirus(file))),
  );
  useEffect(() => {
    read(location.hash);
    history.replaceState(null, "", location.pathname);
  }, []);
  const playBot = () =>
    navigateAfter(async () => {
      const table = await createTable({ game: "virus", options: {}, players: [null, "strong"] });
      await act(table, { action: "play", moves: forms?.word ?? "" });
      return `/play/${table.id}`;
    });

  return h(
    "div",
    { class: "sheet virus-sheet designer", ...dropHandlers(([file]) => read(file)) },
    h("h1", null, "Design a virus"),
    h(
      "div",
      { class: "fields" },
      row(
        "Name",
        h("input", {
          type: "text",
          maxLength: MAX_TYPED_NAME,
          value: design.name,
          onInput: ({ currentTarget }) => edit({ ...design, name: currentTarget.value }),
        }),
      ),
      h(Traits, { design, config, prices: Object.fromEntries(appraisal?.prices ?? []), onChange: edit }),
      h(
        "div",
        { class: "budget" },
        h(
          "label",
          null,
          h("strong", null, `${price} of ${config.budget} spent`),
          h("meter", { value: price, max: config.budget + 1, high: config.budget, optimum: 0 }),
        ),
        h(Problem, { error: error || appraisalError || (appraisal?.fault ?? "") }),
        h(
          "div",
          { class: "buttons" },
          button("Play the bot", () => attempt(playBot), { class: "primary", disabled: !forms || busy }),
          button(
            twin ? (twin.about ? "Ready-made" : "Saved") : hasNamesake ? "Save over it" : "Save",
            () => attempt(() => save(design)),
            { disabled: !forms || twin !== undefined },
          ),
          button("Share", () => setIsSharing(true), { disabled: !forms }),
          h(FileButton, { label: "Open…", onFiles: ([file]) => read(file) }),
          earlier &&
            button(`Back to ${earlier.name === design.name ? "the other " : ""}${earlier.name}`, () => open(earlier), {
              class: "link",
            }),
        ),
      ),
    ),
    h(TestDish, { design: appraisal?.forms ? appraisal.design : null, viruses, dish: config.dish }),
    h(Lists, { library }),
    isSharing &&
      forms &&
      h(
        Dialog,
        { title: `Share ${design.name}`, onClose: () => setIsSharing(false) },
        h(
          "div",
          { class: "fields" },
          h(Copyable, { title: "Link", text: location.origin + location.pathname + forms.link, rows: 2 }),
          h(Copyable, { title: "File", text: forms.file, rows: 8, file: `${fileStem(design.name)}.virus` }),
        ),
      ),
  );
}

/**
 * While the design is invalid (null), it goes on showing the last valid one.
 * @param {{ design: Design | null, viruses: ListedVirus[], dish: Dish }} props
 */
function TestDish({ design, viruses, dish }) {
  const [tried, setTried] = useState(design);
  const [rivals, setRivals] = useState(/** @type {string[]} */ ([]));
  const [seed, setSeed] = useState(1);
  useEffect(() => void (design && setTried(design)), [design]);
  const labelled = withLabels(viruses);
  const others = rivals.flatMap((rival) => labelled.find(({ word }) => word === rival) ?? []);
  const rivalLabels = others.map(({ label }) => label);
  const ownLabel = tried && (rivalLabels.includes(tried.name) ? `${tried.name} (draft)` : tried.name);
  const labels = ownLabel ? labelsOf([ownLabel, ...rivalLabels]) : [];
  /** @type {[string, string][]} */
  const choices = [
    ["", "Nobody"],
    ...labelled.map(({ word, label }) => /** @type {[string, string]} */ ([word, label])),
  ];
  /** @type {(word: string, index: number) => import("../../vendor/preact").ComponentChild} */
  const rival = (value, index) =>
    choice({
      label: `Rival ${index + 1}`,
      choices,
      value,
      onChoose: (word) => setRivals(rivals.toSpliced(index, 1, word).filter(Boolean)),
    });
  return h(
    "section",
    { class: `test-dish ${design ? "" : "stale"}`, "aria-label": "Test dish" },
    h(
      "div",
      { class: "rivals" },
      "Against",
      [...rivals, ""].slice(0, 3).map(rival),
      h(
        "button",
        { type: "button", title: "From other places", "data-repeats": true, onClick: () => setSeed(seed + 1) },
        "Again",
      ),
    ),
    h(FightViewer, { setup: tried && { viruses: [tried, ...others.map(({ design }) => design)], dish, seed }, labels }),
  );
}
