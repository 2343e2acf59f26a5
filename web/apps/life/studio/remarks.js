// What the studio says at the foot of the plane.

import { formatCount } from "../../../parts/plot.js";
import { h } from "../../../vendor/preact.js";
import { Replaced } from "../frame.js";

/** @import { Snapshot } from "../messages.generated" */
/** @import { Session } from "./session.js" */

/** @param {Session} session @param {Snapshot} state */
function remark({ notice }, { goal, is_slowed, comments, bounds, can_undo }) {
  if (is_slowed) return "Your address has used its share of the server's time, so it is running more slowly.";
  if (notice || goal) return notice || `On the way to generation ${formatCount(goal ?? 0)}…`;
  if (!bounds && !can_undo) return "Draw on the grid, take something from the shelf, or drop a file here.";
  return comments.map((line) => line.replace(/^(?:Name|Author): (.*?)\.?$/, "$1.")).join(" ");
}

/**
 * What was set aside without being asked for, and the commands that bring it back.
 * @param {Session} session
 * @param {Snapshot} state
 * @returns {{ text: string, label: string, command: "undo" | "redo", times: number } | null}
 */
function setAside({ replacedBy }, { rewind, rule, source, is_edited }) {
  if (rewind?.kind === "kept_rule")
    return { text: `Back at the start, still under ${rule}.`, label: "Undo that", command: "undo", times: 1 };
  if (rewind) {
    const { edits: times, rule: left } = rewind;
    const edits = times === 1 ? "an edit" : `${times} edits`;
    const what = !left ? edits : `${times > 1 ? `${edits}, with ` : ""}the change of rule to ${left}`;
    return {
      text: `Going back undid ${what}.`,
      label: `Bring ${times > 1 ? "them" : "it"} back`,
      command: "redo",
      times,
    };
  }
  if (replacedBy?.source !== source || is_edited) return null;
  const text = `Your pattern was ${replacedBy.bounds ? "replaced" : "cleared"}.`;
  return { text, label: "Bring it back", command: "undo", times: 1 };
}

/** @param {{ session: Session, state: Snapshot }} props */
export function Remarks({ session, state }) {
  const aside = session.dismissedAt === state.edits ? null : setAside(session, state);
  return h(
    "div",
    { class: "remarks" },
    session.autosave.isTooLarge &&
      h(
        "p",
        { class: "notice", role: "status" },
        "This is too large to keep, so a reload would lose your edits. Save it in Files.",
      ),
    aside &&
      h(Replaced, {
        text: aside.text,
        label: aside.label,
        onBack: () => {
          session.set({ dismissedAt: state.edits });
          for (let time = 0; time < aside.times; time++) session.do({ do: aside.command });
        },
        onDismiss: () => session.set({ dismissedAt: state.edits, replacedBy: null }),
      }),
    h("p", { class: "remark" }, remark(session, state)),
  );
}
