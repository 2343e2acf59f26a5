// What whoever runs the server can do in any room.

import { deleteRemark, deleteRoom } from "../api.js";
import { useConfirm } from "../parts/confirm.js";
import { button } from "../parts/controls.js";
import { IconButton } from "../parts/icons.js";
import { hostToken } from "../parts/person.js";
import { Problem, useAttempt } from "../parts/requests.js";
import { navigateAfter } from "../parts/router.js";
import { h } from "../vendor/preact.js";

/** @param {{ id: string }} props */
export function DeleteRoom({ id }) {
  const { error, busy, attempt } = useAttempt();
  const deleteIt = () =>
    attempt(() => navigateAfter(() => deleteRoom(id, hostToken()).then(() => "/online"), { replace: true }));
  return h(
    "div",
    { class: "fields" },
    h("p", null, "You run this server, so you can delete any room. Its game and its chat will be gone for everybody."),
    h(Problem, { error }),
    h("div", null, button("Delete it for good", deleteIt, { class: "primary", disabled: busy })),
  );
}

/** A button for each remark, and the question and any error to go with them. @param {string} id */
export function useRemarkDeletion(id) {
  const { ask, dialog } = useConfirm();
  const { error, attempt } = useAttempt();
  /** @param {import("../messages.generated").ChatLine} line */
  const buttonFor = ({ number, nickname, text }) => {
    const onYes = () => attempt(() => deleteRemark(id, number, hostToken()));
    const onClick = () => ask({ title: "Delete this remark for good?", detail: text, yes: "Delete it", onYes });
    return hostToken() && h(IconButton, { name: "close", label: `Delete what ${nickname} said`, onClick });
  };
  return { buttonFor, outcome: [dialog, h(Problem, { error })] };
}
