// A game of Virus: the viruses to pick from, and then the fights.

import { button } from "../../parts/controls.js";
import { useIntervalCount } from "../../parts/interval.js";
import { Problem, useRequest } from "../../parts/requests.js";
import { useEffect, useRef, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { listViruses } from "./api.js";
import { Controls, Field, useFilm, verdict } from "./film.js";
import { withLabels } from "./labels.js";
import { describeTraits, Mark, Portrait } from "./marks.js";
import { isUnwatched, markWatched } from "./watched.js";

/** @import { BoardProps } from "../page" */
/** @import { Scene } from "./scene.generated" */

const BETWEEN_FIGHTS = 1400;

/** @param {BoardProps} props */
export function Board(props) {
  const scene = /** @type {Scene} */ (props.frame.scene);
  return scene.fights.length > 0
    ? h(Fights, { ...props, scene, key: scene.fights[0]?.seed })
    : h(Picking, { ...props, scene });
}

/** @param {BoardProps & { scene: Scene }} props */
function Picking({ scene, frame, seats, playable, input, isInPlay }) {
  // The list is refreshed when the window regains focus, since a virus may have been saved in another tab.
  const { value: viruses = [], error } = useRequest(listViruses, [useIntervalCount(600_000)]);
  const mover = seats[frame.to_move ?? 0];
  /** @param {string} word */
  const pick = (word) => {
    input((latest) => (latest.to_move === frame.to_move ? word : undefined));
    // On a phone the list is long, and whose turn it is next is written above it.
    scrollTo(0, 0);
  };
  /** @param {ReturnType<typeof withLabels>[number]} virus */
  const card = ({ design, label, word, about }) =>
    button(
      [h(Portrait, { design }), h("strong", null, label), h("small", null, about ?? describeTraits(design))],
      () => pick(word),
      { disabled: !playable },
    );
  const picks = scene.picks.map((picked, seat) =>
    h("li", null, h(Mark, { seat }), `${seats[seat]} has picked ${picked?.name ?? "in secret"}`),
  );
  return [
    h(
      "div",
      { class: "board virus picking" },
      isInPlay && h("h2", null, playable ? `${mover}, pick a virus` : `${mover} is picking a virus`),
      h("div", { class: "virus-list" }, withLabels(viruses).map(card)),
      h(Problem, { error }),
    ),
    h(
      "div",
      { class: "tools" },
      h("ul", { class: "areas" }, picks),
      h("a", { class: "button", href: "/virus/designer", target: "_blank" }, "Design your own"),
    ),
  ];
}

/** Plays the fights in order. @param {BoardProps & { scene: Scene }} props */
function Fights({ scene, seats, onReveal }) {
  const { dish, fights } = scene;
  const isFirstViewing = isUnwatched(scene);
  const [shown, setShown] = useState(isFirstViewing ? 0 : fights.length - 1);
  const timer = useRef(0);
  useEffect(() => () => clearTimeout(timer.current), [shown]);
  const reveal = () => {
    clearTimeout(timer.current);
    markWatched(scene);
    onReveal?.();
  };
  const onEnd = () => {
    if (!isFirstViewing) return;
    if (shown === fights.length - 1) reveal();
    else timer.current = setTimeout(() => setShown(shown + 1), BETWEEN_FIGHTS);
  };
  const viruses = scene.picks.filter((pick) => pick !== null);
  const labels = viruses.map(({ name }, seat) =>
    viruses.some((other, at) => at !== seat && other.name === name) ? `${name} (${seats[seat]})` : name,
  );
  const film = useFilm({ viruses, dish, seed: fights[shown]?.seed ?? 0 }, labels, onEnd);
  const skip = () => {
    film.seek(Number.POSITIVE_INFINITY);
    reveal();
  };
  const tabs = fights.map((_, index) =>
    button(`Fight ${index + 1}`, () => setShown(index), { "aria-current": index === shown }),
  );
  return [
    h("div", { class: "board virus" }, h(Field, { film })),
    h(
      "div",
      { class: "tools" },
      h(
        "div",
        { class: "tabs" },
        isFirstViewing ? [tabs.slice(0, shown + 1), button("Skip to the result", skip)] : tabs,
      ),
      h(Controls, { film }),
      h(
        "p",
        { class: "fight-result", role: "status" },
        film.isOver && verdict(film).replace(/wins\.$/, "wins this fight."),
      ),
    ),
  ];
}
