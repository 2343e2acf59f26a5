// Telling apart viruses that have one name. `crates/apps/src/virus/labels.rs` does the same for the command line.

/** @import { ListedVirus } from "../../apps/virus/messages.generated" */

/** Numbers each name that has come before, as in "Mould (2)". @param {string[]} names */
export function labelsOf(names) {
  /** @type {Set<string>} */
  const labels = new Set();
  for (const name of names) {
    let [label, number] = [name, 1];
    while (labels.has(label) || (number > 1 && names.includes(label))) label = `${name} (${++number})`;
    labels.add(label);
  }
  return [...labels];
}

/** The ready-made viruses come first, so that they keep their plain names. @param {ListedVirus[]} viruses */
export const inLabelOrder = (viruses) => viruses.toSorted((one, other) => Number(!one.about) - Number(!other.about));

/** @param {ListedVirus[]} viruses */
export function withLabels(viruses) {
  const ordered = inLabelOrder(viruses);
  const labels = labelsOf(ordered.map(({ design }) => design.name));
  return viruses.map((virus) => ({ ...virus, label: labels[ordered.indexOf(virus)] ?? "" }));
}

/** The name in a virus's one-word form. @param {string} word */
export const nameIn = (word) => decodeURIComponent((word.split("/")[0] ?? "").replaceAll("_", " "));
