// A game of Virus: the viruses to pick from, and then the fights.

import { button } from "../../parts/controls.js";
import { useIntervalCount } from "../../parts/interval.js";
import { prefersReducedMotion } from "../../parts/motion.js";
import { Problem, useRequest } from "../../parts/requests.js";
import { useEffect, useRef, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { listViruses } from "./api.js";
import { Controls, Field, useFilm, verdict } from "./film.js";
import { describeTraits, Mark, Portrait } from "./marks.js";

/** @import { BoardProps } from "../page" */
/** @import { Scene } from "./scene.generated" */

const BETWEEN_FIGHTS = 1400;

/** @param {BoardProps} props */
export function Board(props) {
  const scene = /** @type {Scene} */ (props.frame.scene);
  return scene.fights.length > 0 ? h(Fights, { scene, key: scene.fights[0]?.seed }) : h(Picking, { ...props, scene });
}

/** @param {BoardProps & { scene: Scene }} props */
function Picking({ scene, frame, seats, playable, input, isInPlay }) {
  // The list is refreshed when the window regains focus, since a virus may have been saved in another tab.
  const { value: viruses = [], error } = useRequest(listViruses, [useIntervalCount(600_000)]);
  const mover = seats[frame.to_move ?? 0];
  /** @param {import("../../apps/virus/messages.generated").ListedVirus} virus */
  const card = ({ design, word, about }) =>
    button(
      [h(Portrait, { design }), h("strong", null, design.name), h("small", null, about ?? describeTraits(design))],
      () => input((latest) => (latest.to_move === frame.to_move ? word : undefined)),
      { disabled: !playable },
    );
  const picks = scene.picks.map((pick, seat) =>
    h("li", null, h(Mark, { seat }), `${seats[seat]} has picked ${pick?.name ?? "in secret"}`),
  );
  return [
    h(
      "div",
      { class: "board virus picking" },
      isInPlay && h("h2", null, playable ? `${mover}, pick a virus` : `${mover} is picking a virus`),
      h("div", { class: "virus-list" }, viruses.map(card)),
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

/**
 * Plays the fights in order. On the first viewing, `.hides-result` makes the style sheet hide the game's result.
 * @param {{ scene: Scene }} props
 */
function Fights({ scene: { dish, picks, fights } }) {
  const [{ shown, isFirstViewing }, setState] = useState({
    shown: prefersReducedMotion() ? fights.length - 1 : 0,
    isFirstViewing: !prefersReducedMotion(),
  });
  const timer = useRef(0);
  useEffect(() => () => clearTimeout(timer.current), [shown]);
  const onEnd = () => {
    const isLast = shown === fights.length - 1;
    const next = () => setState({ shown: isLast ? shown : shown + 1, isFirstViewing: !isLast });
    if (isFirstViewing) timer.current = setTimeout(next, isLast ? 0 : BETWEEN_FIGHTS);
  };
  const film = useFilm({ viruses: picks.filter((pick) => pick !== null), dish, seed: fights[shown]?.seed ?? 0 }, onEnd);
  const skip = () => {
    clearTimeout(timer.current);
    film.seek(Number.POSITIVE_INFINITY);
    setState({ shown, isFirstViewing: false });
  };
  const tabs = fights.map((_, index) =>
    button(`Fight ${index + 1}`, () => setState({ shown: index, isFirstViewing }), { "aria-current": index === shown }),
  );
  return [
    h("div", { class: `board virus ${isFirstViewing ? "hides-result" : ""}` }, h(Field, { film })),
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
        film.isOver && verdict(film).replace("wins.", "wins this fight."),
      ),
    ),
  ];
}
