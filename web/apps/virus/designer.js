// Designing a virus, with a dish in which to try it.

import { act, createTable } from "../../api.js";
import { listViruses } from "../../games/virus/api.js";
import { describeTraits, Portrait } from "../../games/virus/marks.js";
import { button, choice, row } from "../../parts/controls.js";
import { Copyable } from "../../parts/copyable.js";
import { Dialog } from "../../parts/dialog.js";
import { dropHandlers, FileButton, fileStem } from "../../parts/files.js";
import { useStableCallback } from "../../parts/hooks.js";
import { Problem, useAttempt, useRequest } from "../../parts/requests.js";
import { navigate, useTitle } from "../../parts/router.js";
import { useStored } from "../../parts/storage.js";
import { useEffect, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { appraise, deleteVirus, getConfig, readVirus, saveVirus } from "./api.js";
import { FightViewer } from "./fight-viewer.js";
import { tally } from "./tally.js";
import { Traits } from "./traits.js";

/** @import { Design, Dish, DesignerConfig, ListedVirus } from "./messages.generated" */

/** The first draft: a viable virus that leaves some of the budget unspent. @type {Design} */
const STARTER = {
  name: "My virus",
  birth: [2],
  survival: [1, 2, 3],
  aggressiveness: 2,
  reproduction: 5,
  ageing: 8,
  lifespan: 5,
  breeding: [1, 3],
  shape: [".....", "..O..", ".OOO.", "..O..", "....."],
};

/**
 * Compares designs without the server, whose verdict has not arrived when a link is opened.
 * @type {(one: Design, other: Design) => boolean}
 */
const isSameDesign = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function Designer() {
  useTitle("Design a virus");
  const { value, error } = useRequest(() => Promise.all([getConfig(), listViruses()]), []);
  const [config, viruses = []] = value ?? [];
  return config ? h(Editor, { config, viruses }) : h(Problem, { error });
}

/** @param {{ config: DesignerConfig, viruses: ListedVirus[] }} props */
function Editor({ config, ...loaded }) {
  const [viruses, setViruses] = useState(loaded.viruses);
  const [design, setDesign] = useStored("virus.draft", STARTER);
  const [replaced, setReplaced] = useStored("virus.replaced", /** @type {Design | null} */ (null));
  const [isSharing, setIsSharing] = useState(false);
  const { error, busy, attempt } = useAttempt();
  const { value: appraisal, error: appraisalError } = useRequest(
    async () => ({ design, ...(await appraise(design)) }),
    [design],
  );
  const forms = appraisal?.design === design ? appraisal.forms : null;
  const price = appraisal?.price ?? 0;
  const isSaved = viruses.some(({ word, about }) => !about && word === forms?.word);
  const hasNamesake = viruses.some((other) => !other.about && other.design.name === design.name.trim());

  // It is called after a file has been read, and must see any edit that was made in the meantime.
  const open = useStableCallback((/** @type {Design} */ next) => {
    // Browsing the saved viruses must not overwrite `replaced`, which may be the only copy of an unsaved draft.
    const isElsewhere = viruses.some((other) => other.word === forms?.word || isSameDesign(other.design, design));
    if (!isElsewhere || next === replaced) setReplaced(isElsewhere ? null : design);
    setDesign(next);
  });
  const read = useStableCallback(
    (/** @type {string | Blob | undefined} */ file) => file && attempt(async () => open(await readVirus(file))),
  );
  useEffect(() => {
    read(location.hash);
    history.replaceState(null, "", location.pathname);
  }, []);
  const playBot = async () => {
    const table = await createTable({ game: "virus", options: {}, players: [null, "strong"] });
    await act(table, { action: "play", moves: forms?.word ?? "" });
    navigate(`/play/${table.id}`);
  };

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
          value: design.name,
          onInput: ({ currentTarget }) => setDesign({ ...design, name: currentTarget.value }),
        }),
      ),
      h(Traits, { design, config, prices: Object.fromEntries(appraisal?.prices ?? []), onChange: setDesign }),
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
            isSaved ? "Saved" : hasNamesake ? "Save over it" : "Save",
            () => attempt(async () => setViruses(await saveVirus(design))),
            { disabled: !forms || isSaved },
          ),
          button("Share", () => setIsSharing(true), { disabled: !forms }),
          h(FileButton, { label: "Open…", onFiles: ([file]) => read(file) }),
          replaced && button(`Back to ${replaced.name}`, () => open(replaced), { class: "link" }),
        ),
      ),
    ),
    h(TestDish, { design: appraisal?.forms ? appraisal.design : null, viruses, dish: config.dish }),
    h(SavedViruses, {
      viruses,
      onOpen: open,
      onDelete: (gone) =>
        attempt(async () => {
          setViruses(await deleteVirus(gone.name));
          setReplaced(gone);
        }),
    }),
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
  const others = rivals.flatMap((rival) => viruses.find(({ word }) => word === rival)?.design ?? []);
  /** @type {[string, string][]} */
  const choices = [
    ["", "Nobody"],
    ...viruses.map(({ word, design }) => /** @type {[string, string]} */ ([word, design.name])),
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
      button("Again", () => setSeed(seed + 1), { title: "From other places" }),
    ),
    h(FightViewer, { setup: tried && { viruses: [tried, ...others], dish, seed } }),
  );
}

/** @param {{ viruses: ListedVirus[], onOpen: (design: Design) => void, onDelete: (design: Design) => void }} props */
function SavedViruses({ viruses, onOpen, onDelete }) {
  /** @param {ListedVirus} virus */
  const entry = ({ design, about, record, titles }) =>
    h(
      "li",
      null,
      h(Portrait, { design }),
      h("strong", null, design.name),
      h("small", null, about ?? describeTraits(design)),
      h(
        "small",
        { class: "buttons" },
        button(
          "Open",
          () => {
            onOpen(design);
            scrollTo(0, 0);
          },
          { class: "link", "aria-label": `Open ${design.name}` },
        ),
        !about && button("Delete", () => onDelete(design), { class: "link", "aria-label": `Delete ${design.name}` }),
        record.won + record.drawn + record.lost > 0 && `${tally(record)}${titles > 0 ? `; champion ×${titles}` : ""}`,
      ),
    );
  return h(
    "section",
    { class: "saved-viruses" },
    h("h2", null, "Yours, and the ready-made ones"),
    h("ul", { class: "virus-list" }, viruses.map(entry)),
    h("p", null, "A virus's record comes from your ", h("a", { href: "/virus/championships" }, "championships"), "."),
  );
}
