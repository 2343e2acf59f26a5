// All of a person's designs: the draft that is being edited, the saved viruses, and the shelf. Whatever is replaced or
// deleted goes on the shelf first.

import { listViruses } from "../../games/virus/api.js";
import { readStored, useStored } from "../../parts/storage.js";
import { useRef, useState } from "../../vendor/hooks.js";
import { deleteVirus, saveVirus } from "./api.js";
import { isSameDesign, STARTER, savedName } from "./design.js";

/** @import { Design, ListedVirus } from "./messages.generated" */

/** @typedef {ReturnType<typeof useLibrary>} Library */

export const MAX_SET_ASIDE = 500;
const [DRAFT, SHELF] = ["virus.draft", "virus.shelf"];

/** Before there was a shelf, one design was set aside under this key. @returns {Design[]} */
const firstShelf = () => [readStored("virus.replaced", /** @type {Design | null} */ (null)) ?? []].flat();

/** @param {ListedVirus[]} loaded The saved and the ready-made viruses. */
export function useLibrary(loaded) {
  const [viruses, setViruses] = useState(loaded);
  const [design, setDesign] = useStored(DRAFT, STARTER);
  const [shelf, setShelf] = useStored(SHELF, firstShelf());
  // A change may follow another before the next render, or come after a slow request.
  const latest = useRef({ design, shelf, viruses });
  latest.current = { design, shelf, viruses };

  /** @type {(gone: Design, added: Design[]) => void} */
  const changeShelf = (gone, added) => {
    // Storage is read again, since another tab may have added to the shelf.
    const others = readStored(SHELF, latest.current.shelf).filter((other) => !isSameDesign(other, gone));
    latest.current.shelf = [...added, ...others].slice(0, MAX_SET_ASIDE);
    setShelf(latest.current.shelf);
  };
  /** @param {Design} one */
  const setAside = (one) => changeShelf(one, [one]);
  /** @param {Design} one */
  const discard = (one) => changeShelf(one, []);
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

  const shown = shelf.filter((one) => !isListed(one) && !isSameDesign(one, design));
  return { viruses, design, shelf: shown, edit, open, save, remove, setAside, discard };
}
