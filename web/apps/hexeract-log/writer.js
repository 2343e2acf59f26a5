// Writing a line in a log. The server says whether the line would destroy something, and then the user is asked first.

import { useConfirm } from "../../parts/confirm.js";
import { addLine } from "./api.js";

/** @import { LogView } from "./messages.generated" */

/**
 * @param {string} id
 * @param {(work: () => Promise<unknown>) => void} attempt
 * @param {(response: Promise<LogView>) => Promise<unknown>} show Puts a response on screen.
 */
export function useWriter(id, attempt, show) {
  const { ask, dialog } = useConfirm();
  /** @type {(player: string | null, action: string, onWritten?: () => void) => Promise<void>} */
  const write = async (player, action, onWritten) => {
    const response = addLine(id, player, action, true);
    await show(response);
    const { warning } = await response;
    const onYes = () => attempt(() => show(addLine(id, player, action, false)).then(onWritten));
    if (warning) ask({ title: "Write this in the log?", detail: warning, yes: "Yes, write it", onYes });
    else onWritten?.();
  };
  return { write, dialog };
}
