// The two skins: gems, and the designers' election. They differ in pictures and words alone.

import { useRedraw } from "../../parts/hooks.js";
import { useListener } from "../../parts/listening.js";
import { readStored, writeStored } from "../../parts/storage.js";
import { h } from "../../vendor/preact.js";

const GEMS = {
  name: "gems",
  /** Each colour has a shape of its own, for those who cannot tell red from green. */
  shapes: { R: "M0-26 24 16H-24Z", G: "M-18-18H18V18H-18Z", B: "M0-21.5a21.5 21.5 0 1 0 .01 0Z" },
  colours: { R: "red", G: "green", B: "blue" },
  beats: "beats",
  free: "free",
  active: "active",
  steps: { control: "claim", activate: "activate", deactivate: "recolour" },
  prompts: {
    control: "Claim a free cell.",
    start: "Give one of your cells a colour.",
    activate: "Activate one of your cells.",
    chain: "Give a ringed cell a colour, or drag a rectangle to rotate.",
    tick: "Give one of your ringed cells a colour, or pass.",
  },
};

/** @type {typeof GEMS} */
const ELECTION = {
  name: "election",
  /** A church, an ear of wheat and a purse. */
  shapes: {
    R: "M-2-32h4v5h5v4h-5v5L12-6V4L25 12V26H5V16a5 5 0 0 0-10 0V26H-25V12L-12 4V-6L-2-18v-5h-5v-4h5Z",
    G: "M0-31q9 10 0 20q-9-10 0-20ZM-2-8h4V29h-4ZM3-2q0-15 16-17q1 15-16 17ZM-3-2q0-15-16-17q-1 15 16 17ZM3 11q2-14 19-14q-1 14-19 14ZM-3 11q-2-14-19-14q1 14 19 14ZM3 24q2-13 19-13q-2 13-19 13ZM-3 24q-2-13-19-13q2 13 19 13Z",
    B: "M-13-27l7 3 6-3 6 3 7-3-5 11H-8ZM-8-12H8Q25 1 24 15 23 26 0 26-23 26-24 15-25 1-8-12ZM0 1a8 8 0 1 0 .01 0Z",
  },
  colours: { R: "church", G: "farmers", B: "merchants" },
  beats: "sways",
  free: "undecided",
  active: "expecting a visit",
  steps: { control: "leaflet", activate: "plan a visit", deactivate: "visit" },
  prompts: {
    control: "Send leaflets to an undecided town.",
    start: "Visit one of your towns, and choose who governs it.",
    activate: "Plan a visit to one of your towns.",
    chain: "Visit a ringed town, or drag a rectangle to tour.",
    tick: "Visit one of your ringed towns, or pass.",
  },
};

const KEY = "sparklies.election";
const changes = new EventTarget();
export let skin = readStored(KEY, false) ? ELECTION : GEMS;

/** Redraws a component whenever the skin changes. */
export function useSkin() {
  const redraw = useRedraw();
  useListener(changes, "change", redraw);
  return skin;
}

export function SkinChoice() {
  const isElection = useSkin() === ELECTION;
  const onChange = () => {
    skin = isElection ? GEMS : ELECTION;
    writeStored(KEY, !isElection);
    changes.dispatchEvent(new Event("change"));
  };
  return h(
    "label",
    { class: "checkbox" },
    h("input", { type: "checkbox", checked: isElection, onChange }),
    "Election theme",
  );
}
