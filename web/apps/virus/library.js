// All of a person's designs: the draft that is being edited, the saved viruses, and the shelf. Whatever is replaced or
// deleted goes on the shelf first.

import { listViruses } from "../../games/virus/api.js";
import { useRedraw } from "../../parts/hooks.js";
import { addStored, listStored, readStored, useStored, writeStored } from "../../parts/storage.js";
import { useRef, useState } from "../../vendor/hooks.js";
import { deleteVirus, saveVirus } from "./api.js";
import { canonical, isSameDesign, STARTER, savedName } from "./design.js";

/** @import { Design, ListedVirus } from "./messages.generated" */

/** @typedef {ReturnType<typeof useLibrary>} Library */

const DRAFT = "virus.draft";
/** A design on the shelf is stored under this prefix and its own text. */
const SHELF = "virus.shelf.";

/** The latest comes first. */
function readShelf() {
  // Before there was a shelf, one design was set aside under this name.
  const first = readStored("virus.replaced", /** @type {Design | null} */ (null));
  if (first) addStored(SHELF + canonical(first), 0);
  /** @type {[string, number][]} */
  const stored = listStored(SHELF);
  return stored.sort(([, one], [, other]) => other - one).map(([text]) => /** @type {Design} */ (JSON.parse(text)));
}

/** @param {ListedVirus[]} loaded The saved and the ready-made viruses. */
export function useLibrary(loaded) {
  const [viruses, setViruses] = useState(loaded);
  const [design, setDesign] = useStored(DRAFT, STARTER);
  const redraw = useRedraw();
  // A change may follow another before the next render, or come after a slow request.
  const latest = useRef({ design, viruses });
  latest.current = { design, viruses };

  /** @type {(time: () => number | null) => (one: Design) => void} */
  const changeShelf = (time) => (one) => {
    writeStored(SHELF + canonical(one), time());
    redraw();
  };
  const [setAside, discard] = [changeShelf(Date.now), changeShelf(() => null)];
  /** @param {Design} one */
  const isListed = (one) => latest.current.viruses.some((virus) => isSameDesign(virus.design, one));

  /** @param {Design} next */
  const edit = (next) => {
    const stored = readStored(DRAFT, latest.current.design);
    const isFromAnotherTab = !isSameDesign(stored, latest.current.design);
    if (isFromAnotherTab && !isListed(stored)) setAside(stored);
    latest.current.design = next;
    setDesign(next);
  };
  /** @param {Design} next */
  const open = (next) => {
    const before = latest.current.design;
    edit(next);
    if (!isListed(before)) setAside(before);
    discard(next);
  };

  /** Asks the server what is saved under this name, since another tab may have changed that. @param {Design} one */
  const setAsideNamesake = async (one) => {
    const namesake = (await listViruses()).find((other) => !other.about && other.design.name === savedName(one));
    if (namesake) setAside(namesake.design);
  };
  /** @param {Design} one */
  const save = async (one) => {
    await setAsideNamesake(one);
    setViruses(await saveVirus(one));
    discard(one);
  };
  /** @param {Design} one */
  const remove = async (one) => {
    await setAsideNamesake(one);
    setViruses(await deleteVirus(one.name));
  };

  const shown = readShelf().filter((one) => !isListed(one) && !isSameDesign(one, design));
  return { viruses, design, shelf: shown, edit, open, save, remove, setAside, discard };
}
