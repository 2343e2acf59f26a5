// The designer's lists: the saved and ready-made viruses, and the designs that were set aside.

import { labelsOf, withLabels } from "../../games/virus/labels.js";
import { describeTraits, Portrait } from "../../games/virus/marks.js";
import { WayBack } from "../../parts/confirm.js";
import { button } from "../../parts/controls.js";
import { Problem, useAttempt } from "../../parts/requests.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { tally } from "./tally.js";

/** @import { ComponentChildren } from "../../vendor/preact" */
/** @import { Design, ListedVirus } from "./messages.generated" */

/** @typedef {(design: Design) => void} OnDesign */

/** @param {{ library: import("./library.js").Library }} props */
export function Lists({ library }) {
  const [removal, setRemoval] = useState(/** @type {{ text: string, undo: () => Promise<unknown> } | null} */ (null));
  const { error, attempt } = useAttempt();
  /** @type {OnDesign} */
  const onOpen = (design) => {
    library.open(design);
    setRemoval(null);
    scrollTo(0, 0);
  };
  /** @type {OnDesign} */
  const onDelete = (design) =>
    attempt(async () => {
      await library.remove(design);
      setRemoval({ text: `${design.name} is deleted.`, undo: () => library.save(design) });
    });
  /** @type {OnDesign} */
  const onDiscard = (design) => {
    library.discard(design);
    setRemoval({ text: `${design.name} is discarded.`, undo: async () => library.setAside(design) });
  };
  const onBack = () => attempt(async () => removal?.undo().then(() => setRemoval(null)));
  return h(
    "div",
    { class: "lists" },
    h(SavedViruses, { viruses: library.viruses, onOpen, onDelete }),
    h(Shelf, { designs: library.shelf, onOpen, onDiscard }),
    h(
      "div",
      { class: "news" },
      h(Problem, { error }),
      removal && h(WayBack, { label: "Bring it back", onBack }, removal.text),
    ),
  );
}

/** @type {(design: Design, label: string, about: string | null, ...links: ComponentChildren[]) => ComponentChildren} */
const card = (design, label, about, ...links) =>
  h(
    "li",
    null,
    h(Portrait, { design }),
    h("strong", null, label),
    h("small", null, about ?? describeTraits(design)),
    h("small", { class: "buttons" }, ...links),
  );

/** @type {(verb: string, label: string, onClick: () => void) => ComponentChildren} */
const link = (verb, label, onClick) => button(verb, onClick, { class: "link", "aria-label": `${verb} ${label}` });

/** @param {{ viruses: ListedVirus[], onOpen: OnDesign, onDelete: OnDesign }} props */
function SavedViruses({ viruses, onOpen, onDelete }) {
  const cards = withLabels(viruses).map(({ design, label, about, record, titles }) =>
    card(
      design,
      label,
      about,
      link("Open", label, () => onOpen(design)),
      !about && link("Delete", label, () => onDelete(design)),
      record.won + record.drawn + record.lost > 0 && `${tally(record)}${titles > 0 ? `; champion ×${titles}` : ""}`,
    ),
  );
  return h(
    "section",
    { class: "saved-viruses" },
    h("h2", null, "Yours, and the ready-made ones"),
    h("ul", { class: "virus-list" }, cards),
    h("p", null, "A virus's record comes from your ", h("a", { href: "/virus/championships" }, "championships"), "."),
  );
}

/** @param {{ designs: Design[], onOpen: OnDesign, onDiscard: OnDesign }} props */
function Shelf({ designs, onOpen, onDiscard }) {
  if (designs.length === 0) return null;
  const labels = labelsOf(designs.map(({ name }) => name));
  const cards = designs.map((design, at) => {
    const label = labels[at] ?? "";
    const links = [link("Take up", label, () => onOpen(design)), link("Discard", label, () => onDiscard(design))];
    return card(design, label, null, ...links);
  });
  return h(
    "section",
    { "aria-label": "Set aside" },
    h("h2", null, "Set aside"),
    h("p", null, "The drafts and viruses that you replaced or deleted, latest first."),
    h("ul", { class: "virus-list" }, cards),
  );
}
