// The strip under the board that lists the next steps, and says how much of the round is left.

import { h } from "../../vendor/preact.js";
import { useSkin } from "./skin.js";

/** @type {Record<string, string>} */
const OPEN_ENDS = {
  agreement: "until everybody passes in a row",
  quiet: "until no cell is active",
  repetition: "until a position stands three times",
};

/** @param {{ scene: import("./scene.generated").Scene, seats: string[] }} props */
export function Strip({ scene: { round, ahead }, seats }) {
  /** @type {Record<string, string>} */
  const words = useSkin().steps;
  const left = round?.ticks_left;
  const steps = ahead.map(({ seat, step }, index) => {
    const isTick = step === "deactivate" && index > 0 && round;
    const name = seats[seat] ?? "";
    return h(
      "li",
      { class: `owner-${seat}`, title: `${name}: ${words[step]}` },
      h("span", { class: "visually-hidden" }, `${name}: ${isTick ? words[step] : ""}`),
      isTick ? h("span", { "aria-hidden": true }, name[0]) : words[step],
    );
  });
  return h(
    "div",
    { class: "strip" },
    h("ol", { "aria-label": "Next steps" }, steps),
    round &&
      h(
        "p",
        null,
        `Round ${round.number}, ${round.until ? OPEN_ENDS[round.until] : `${left} ${left === 1 ? "tick" : "ticks"} left`}. `,
        round.repeated && h("strong", { role: "alert" }, "This position has stood twice."),
      ),
  );
}
