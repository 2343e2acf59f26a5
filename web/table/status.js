// One line on where the game stands, with whatever can be done about it.

import { createTable } from "../api.js";
import { Problem, useAttempt } from "../parts/requests.js";
import { navigate } from "../parts/router.js";
import { h } from "../vendor/preact.js";

/** @import { Session } from "./session.js" */

/** @param {{ session: Session }} props */
export function Status({ session }) {
  const { table, problem, animation } = session;
  const { error, attempt } = useAttempt();
  const { game, options, players } = table;
  const again = () => attempt(async () => navigate(`/play/${(await createTable({ game, options, players })).id}`));

  /** @type {(label: string, onClick: () => void, style?: string) => import("../vendor/preact").ComponentChild} */
  const button = (label, onClick, style = "") => h("button", { type: "button", class: style, onClick }, label);
  const offer = () => {
    if (animation === "replay") return null;
    if (animation) return button("Skip", () => session.skip());
    if (!session.isLatest) return button("Play from here", () => session.playFromHere());
    return table.frame.over && button("Play again", again, "primary");
  };
  return h(
    "div",
    { class: "status" },
    h("div", { class: "line" }, h("p", { role: "status" }, summary(session)), offer()),
    h(Problem, { error: problem?.message ?? error }, problem?.canRetry && button("Try again", () => session.retry())),
  );
}

/** @param {Session} session */
function summary({ table, shown, animation, isLatest, isBotToMove }) {
  const { to_move: seat, winners } = shown.frame;
  if (animation === "replay") return "Replaying";
  if (!animation && !isLatest) return "An earlier position";
  if (seat !== null)
    return `${table.seats[seat]} ${animation ? "is playing" : isBotToMove ? "is thinking…" : "to move"}`;
  const names = new Intl.ListFormat("en").format(winners.map((winner) => table.seats[winner] ?? ""));
  return winners.length === 0 ? "The game is lost" : winners.length === 1 ? `${names} wins` : `${names} draw`;
}
