// A hint. It stays while the player follows its moves, and disappears when they play anything else.

import { getHint } from "../api.js";
import { Icon } from "../parts/icons.js";
import { useShortcuts } from "../parts/keys.js";
import { messageOf, Problem } from "../parts/requests.js";
import { inBrief } from "../parts/suggestion.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @import { LogEntry } from "../messages.generated" */

/**
 * The log at the time of the request, and the response.
 * @typedef {{ log: LogEntry[], moves?: string[], error?: string }} Asked
 */

/**
 * @param {import("../games/page").Game} game
 * @param {import("./session.js").Session} session
 */
export function useHint(game, session) {
  const [asked, setAsked] = useState(/** @type {Asked | null} */ (null));
  const { log } = session.table;
  const isSearching = asked?.log === log && !asked.moves && !asked.error;
  useEffect(() => {
    if (!isSearching) return;
    // The server stops searching when the request is aborted.
    const wanted = new AbortController();
    session
      .assistedBy((id) => getHint(id, log.length, wanted.signal))
      .then(
        ({ moves }) => wanted.signal.aborted || setAsked({ log, moves }),
        (error) => wanted.signal.aborted || setAsked({ log, error: messageOf(error) }),
      );
    return () => wanted.abort();
  }, [isSearching, session, log]);

  const moves = asked && session.isPlayable ? movesLeft(asked, log) : [];
  const canAsk = game.analyst !== null && session.isPlayable;
  const toggle = () => canAsk && setAsked(isSearching || moves.length > 0 ? null : { log });
  useShortcuts(game.analyst === null ? {} : { h: toggle });

  const play = () => session.input(() => (session.table.log === log ? moves.join(" ") : undefined));
  return {
    next: moves[0] ?? "",
    button:
      game.analyst !== null &&
      h(
        "button",
        { type: "button", disabled: !canAsk, "aria-pressed": isSearching || moves.length > 0, onClick: toggle },
        h(Icon, { name: "hint" }),
        "Hint",
      ),
    words: h(
      "div",
      { class: "suggestion", "aria-live": "polite" },
      isSearching && h("p", null, "Looking for a good move…"),
      moves.length > 0 && [
        h("p", null, "Try ", h("strong", null, inBrief(moves))),
        h("button", { type: "button", class: "link", onClick: play }, "Play it for me"),
      ],
      asked?.log === log && h(Problem, { error: asked.error }),
    ),
  };
}

/**
 * @param {Asked} asked
 * @param {LogEntry[]} log
 */
function movesLeft({ log: then, moves = [] }, log) {
  const since = log.slice(then.length);
  const isFollowed =
    then.every((entry, index) => log[index] === entry) && since.every(({ text }, index) => text === moves[index]);
  return isFollowed ? moves.slice(since.length) : [];
}
