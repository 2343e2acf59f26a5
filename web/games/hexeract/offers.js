// The actions on offer, each with its price, and the questions that some of them ask.

import { button, checkbox, choice } from "../../parts/controls.js";
import { capitalised } from "../../parts/requests.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { locationOf } from "./geometry.js";
import { playersOf } from "./marks.js";

/** @import { Offer, Scene } from "./scene.generated" */

/** @typedef {{ canAct: boolean, onTake: (offer: Offer) => void }} Taking */

const MAX_WINNERS = 3;

/** @param {Offer} offer */
const priceOf = ({ price, is_weekly }) => [is_weekly && "weekly move", price].filter(Boolean).join(", ");

/**
 * Buttons for actions. A forbidden action can still be hovered or pressed, to show why it is forbidden.
 * @param {Taking & { offers: Offer[], explains?: boolean }} props
 */
export function Offers({ offers, canAct, onTake, explains = false }) {
  const [asked, setAsked] = useState("");
  const refused = offers.filter(({ action, fault }) => fault && canAct && (explains || action === asked));
  /** @param {Offer} offer */
  const one = (offer) =>
    button(
      [offer.label, priceOf(offer) && h("small", null, priceOf(offer))],
      () => (offer.fault ? setAsked(offer.action) : onTake(offer)),
      {
        class: `offer ${!offer.fault && ["climb", "dig", "see the truth"].includes(offer.action) ? "primary" : ""}`,
        disabled: !canAct,
        "aria-disabled": Boolean(offer.fault),
        title: offer.fault ? capitalised(offer.fault) : undefined,
        onBlur: () => setAsked(""),
      },
    );
  return h(
    "div",
    { class: "offers" },
    offers.map(one),
    h(
      "div",
      { class: "reasons", "aria-live": "polite" },
      refused.map(({ label, fault }) => h("p", null, `${label}: ${fault}.`)),
    ),
  );
}

/** @param {{ scene: Scene, canAct: boolean, onAct: (action: string) => void }} props */
export function Grants({ scene, canAct, onAct }) {
  const [chosen, setChosen] = useState({ by: -1, word: "" });
  const [players, offers] = [playersOf(scene), scene.offers.filter(({ group }) => group === "grant")];
  const word = chosen.by === scene.actor ? chosen.word : (scene.people[scene.actor ?? 0]?.word ?? "");
  if (offers.length === 0) return null;
  return h(
    "div",
    { class: "grants", role: "group", "aria-label": "This month's grant" },
    h(
      "label",
      null,
      "This month's grant, to",
      choice({
        choices: players.map(({ word, name }) => [word, name]),
        value: word,
        disabled: !canAct,
        onChoose: (word) => setChosen({ by: scene.actor ?? -1, word }),
      }),
    ),
    h(Offers, { offers, canAct, onTake: ({ action }) => onAct(`${action} ${word}`) }),
  );
}

/**
 * @param {{ scene: Scene, offer: Offer, spaces: string[], onAct: (action: string) => void,
 *   onCancel: () => void }} props
 */
export function Question({ scene, offer, spaces, onAct, onCancel }) {
  const players = playersOf(scene);
  const [named, setNamed] = useState([scene.people[scene.actor ?? 0]?.word ?? ""]);
  /** @type {(words: string[], isReady: boolean) => import("../../vendor/preact").ComponentChild} */
  const confirm = (words, isReady) =>
    button(offer.label, () => onAct([offer.action, ...words].join(" ")), { class: "primary", disabled: !isReady });
  /** @param {string} word */
  const toggle = (word) => setNamed(named.includes(word) ? named.filter((one) => one !== word) : [...named, word]);
  const forms = {
    player: () => [
      h("p", null, `${offer.label} to whom?`),
      players
        .filter(({ who }) => who !== scene.actor)
        .map(({ name, word }) => button(name, () => onAct(`${offer.action} ${word}`))),
    ],
    up_to_three_players: () => [
      h("p", null, "Who wins? Name up to three."),
      players.map(({ name, word }) => checkbox(name, named.includes(word), () => toggle(word))),
      confirm(named, named.length > 0 && named.length <= MAX_WINNERS),
    ],
    two_spaces: () => [
      h(
        "p",
        null,
        `Choose two spaces to swap: ${[0, 1].map((at) => (spaces[at] ? locationOf(spaces[at]) : "…")).join(" and ")}`,
      ),
      confirm(spaces, spaces.length === 2),
    ],
  };
  return h(
    "div",
    { class: "question buttons", role: "group", "aria-label": offer.label },
    offer.asks && forms[offer.asks](),
    button("Cancel", onCancel),
  );
}
