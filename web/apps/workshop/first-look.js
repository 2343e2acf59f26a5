// What some random games show, once the typing pauses: the checker's warnings, and who wins.

import { button } from "../../parts/controls.js";
import { messageOf, Problem } from "../../parts/requests.js";
import { percent } from "../../parts/suggestion.js";
import { useEffect, useRef, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { getFirstLook } from "./api.js";
import { lineLink, withCode } from "./notes.js";

/** The answer, and the text that it is about. @typedef {{ text?: string, value?: import("./messages.generated").FirstLook, error?: string }} Look */

const PAUSE_MILLISECONDS = 500;

/** One is asked for at a time, so that the visitor's other permit is free for the typing. @param {string | undefined} text */
export function useFirstLook(text) {
  const [look, setLook] = useState(/** @type {Look} */ ({}));
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    if (text === undefined) return;
    let isWanted = true;
    const ask = async () => {
      if (!isWanted) return;
      setLook(
        await getFirstLook(text).then(
          (value) => ({ text, value }),
          (error) => ({ text, error: messageOf(error) }),
        ),
      );
    };
    const timer = setTimeout(() => {
      queue.current = queue.current.then(ask);
    }, PAUSE_MILLISECONDS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [text]);
  return look;
}

/** @param {{ look: Look, isCurrent: boolean, goTo: import("./notes.js").GoTo, onShow: (entries: string[]) => void }} props */
export function FirstLook({ look: { value, error }, isCurrent, goTo, onShow }) {
  const { games = 0, wins = [], draws = 0, unfinished = 0, moves = 0, warnings = [] } = value?.trial ?? {};
  /** @type {[string, number][]} */
  const shares = wins.map((count, seat) => [`${value?.seats[seat]} wins`, count]);
  shares.push(["Drawn", draws]);
  if (unfinished > 0) shares.push(["Unfinished", unfinished]);
  /** @param {import("./messages.generated").Warning} warning */
  const item = ({ line, message, moves }) =>
    h(
      "li",
      { class: "notice" },
      line && [lineLink(line, goTo), ": "],
      withCode(`${message}. `),
      moves.length > 0 && button("Show such a game", () => onShow(moves), { class: "link", disabled: !isCurrent }),
    );
  return h(
    "section",
    { class: "first-look", "aria-label": "A first look", "aria-busy": !isCurrent },
    h(
      "h2",
      null,
      "A first look ",
      h("small", null, value && !isCurrent ? "from before your last change" : "from random play, and so no verdict"),
    ),
    h(Problem, { error }),
    !value && !error && h("p", null, "It comes once the rules can be played."),
    games > 0 && [
      h(
        "dl",
        null,
        shares.map(([what, count]) => h("div", null, h("dt", null, what), h("dd", null, percent(count / games)))),
        h("div", null, h("dt", null, "Moves"), h("dd", null, Math.round(moves / games))),
      ),
      h(
        "small",
        null,
        `In ${games.toLocaleString("en")} random games. Players who think may fare quite otherwise: “Is it fair?” finds that out.`,
      ),
    ],
    h("ul", { "aria-label": "Warnings" }, warnings.map(item)),
  );
}
