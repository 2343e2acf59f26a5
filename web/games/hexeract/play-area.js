// The board and its tools. Both the game and the Hexeract log app use it.

import { button } from "../../parts/controls.js";
import { useStableValue } from "../../parts/hooks.js";
import { useShortcuts } from "../../parts/keys.js";
import { useStored } from "../../parts/storage.js";
import { useLayoutEffect, useMemo, useRef, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { centreOf, locationOf, measure } from "./geometry.js";
import { NestedMap } from "./map.js";
import { counted, factsOf, playersOf, tint } from "./marks.js";
import { Grants, Offers, Question } from "./offers.js";
import { Surroundings } from "./surroundings.js";

/** @import { ComponentChildren } from "../../vendor/preact" */
/** @import { Offer, Scene } from "./scene.generated" */

const VIEWS = { Map: NestedMap, Surroundings };

/**
 * @typedef {object} PlayAreaProps
 * @property {Scene} scene
 * @property {number} viewer Whose surroundings are shown.
 * @property {boolean} canAct Whether the user may act now.
 * @property {(action: string, to?: string) => void} onAct
 * @property {boolean} [isQuick] Whether one click makes a free move.
 * @property {boolean} [isPreview]
 * @property {Record<string, string[]>} [marked]
 * @property {(space: string) => ComponentChildren} [about] Extra content for the chosen space's panel.
 * @property {ComponentChildren} [children] More tools.
 */

/** @param {PlayAreaProps} props */
export function PlayArea({ scene, viewer, canAct, onAct, isQuick, isPreview, marked, about, children }) {
  const shape = useStableValue({ widths: scene.widths, wraps: scene.wraps });
  const geometry = useMemo(() => measure(shape), [shape]);
  // On a phone the map's cells are smaller than a finger.
  const [view, setView] = useStored("hexeract.view", innerWidth < 640 ? "Surroundings" : "Map");
  const [pointed, setPointed] = useState("");
  const [picked, setPicked] = useState(/** @type {string[]} */ ([]));
  const [asking, setAsking] = useState(/** @type {Offer | null} */ (null));
  const isOnGrid = (/** @type {string} */ space) => geometry.spaces.includes(space);
  const [home, chosen] = [scene.people[viewer]?.at ?? centreOf(scene.widths), picked.filter(isOnGrid)];
  const question =
    canAct && scene.offers.some(({ action, fault }) => action === asking?.action && !fault) ? asking : null;
  const clear = () => [setPicked([]), setAsking(null)];
  useShortcuts({ escape: clear });
  // What one player had begun must not be finished for another.
  useLayoutEffect(() => {
    setPicked([]);
    setAsking(null);
  }, [viewer]);
  const board = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(
    () =>
      board.current
        ?.closest("main")
        ?.style.setProperty("--board-shape", String(Math.max(1, geometry.across / geometry.down))),
    [geometry],
  );

  /** @type {PlayAreaProps["onAct"]} */
  const act = (action, to) => {
    clear();
    onAct(action, to);
  };
  /** @param {Offer} offer */
  const take = (offer) => {
    if (!offer.asks) return act(offer.action, (offer.group === "go" && offer.at) || undefined);
    if (offer.asks === "two_spaces") setView("Map");
    setAsking(offer);
  };
  const ways = scene.offers.filter(({ group, fault }) => canAct && group === "go" && !fault);
  /** @type {(space: string, isSure: boolean) => void} */
  const onChoose = (space, isSure) => {
    if (question?.asks === "two_spaces") return setPicked([...chosen.filter((one) => one !== space), space].slice(-2));
    const way = ways.find(({ at }) => at === space);
    if (isQuick && way && (chosen.includes(space) || (isSure && !way.price))) return take(way);
    setPicked(chosen.includes(space) ? [] : [space]);
  };

  const [space] = question ? [] : chosen;
  const shown = (isOnGrid(pointed) && pointed) || chosen.at(-1) || home;
  const steps = geometry.distance(home, shown);
  const View = view === "Surroundings" && !isPreview ? Surroundings : NestedMap;
  const own = scene.offers.filter(({ at }) => at === space);
  const ofGroup = (/** @type {Offer["group"]} */ wanted) => scene.offers.filter(({ group }) => group === wanted);
  const marks = { ...marked, open: ways.flatMap(({ at }) => at ?? []), chosen };
  return [
    h(
      "div",
      { class: "board hexeract", ref: board },
      h(View, {
        scene,
        geometry,
        home,
        pointed: isOnGrid(pointed) ? pointed : "",
        marked: marks,
        onPoint: setPointed,
        onChoose,
      }),
      !isPreview &&
        h(
          "div",
          { class: "readout" },
          h(
            "p",
            { "aria-live": "polite" },
            h("strong", null, locationOf(shown)),
            [steps > 0 && `${counted(steps, "step")} away`, ...factsOf(scene, shown)]
              .filter(Boolean)
              .map((fact) => ` ${fact}.`),
          ),
          h(
            "div",
            { class: "tabs" },
            Object.keys(VIEWS).map((name) => button(name, () => setView(name), { "aria-current": name === view })),
          ),
        ),
    ),
    !isPreview &&
      h(
        "div",
        { class: "tools hexeract" },
        question && h(Question, { scene, offer: question, spaces: chosen, onAct: act, onCancel: clear }),
        space &&
          h(
            "section",
            { class: "question", "aria-label": "The chosen space" },
            h("strong", null, locationOf(space)),
            own.length > 0
              ? h(Offers, { offers: own, canAct, onTake: take, explains: true })
              : h(
                  "p",
                  null,
                  space === home ? "You are here." : "It is not adjacent, and you have no fence there to jump to.",
                ),
            about?.(space),
          ),
        children,
        h("p", { class: "heading" }, scene.heading),
        h(Balances, { scene }),
        h(Offers, { offers: ofGroup("turn"), canAct, onTake: take }),
        h(Grants, { scene, canAct, onAct: act }),
        scene.actor !== null &&
          h(
            "details",
            null,
            h("summary", null, "More actions"),
            h(Offers, { offers: ofGroup("trade"), canAct, onTake: take }),
          ),
      ),
  ];
}

/** @param {{ scene: Scene }} props */
function Balances({ scene }) {
  const headings = ["Vertokens", "Fences", "Fencehops", "Movies", ...(scene.has_points ? ["Points"] : [])];
  /** @param {ReturnType<typeof playersOf>[number]} player */
  const row = ({ who, name, mark, standing, has_moved, vertokens, fences, fencehops, movies, points }) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        h("span", { class: `badge ${tint(who)}`, "aria-hidden": true }, mark),
        h("bdi", null, name),
        (standing === "inactive" || has_moved) && h("small", null, standing === "inactive" ? " inactive" : " moved"),
      ),
      [`${vertokens}/${scene.win}`, fences, fencehops, movies, points]
        .slice(0, headings.length)
        .map((count) => h("td", null, count)),
    );
  const heading = (/** @type {string} */ text) => h("th", { scope: "col" }, text);
  return h(
    "table",
    { class: "balances" },
    h("thead", null, h("tr", null, h("td", null), headings.map(heading))),
    h("tbody", null, playersOf(scene).map(row)),
  );
}
