// The page of one log, which a group keeps on the server.

import { playersOf } from "../../games/hexeract/marks.js";
import { PlayArea } from "../../games/hexeract/play-area.js";
import { RulesOf } from "../../games/hexeract/rules.js";
import { button, choice } from "../../parts/controls.js";
import { Dialog } from "../../parts/dialog.js";
import { useStableCallback } from "../../parts/hooks.js";
import { CannotOpen, messageOf, Problem, useAttempt, useRequest } from "../../parts/requests.js";
import { useTitle } from "../../parts/router.js";
import { useStored } from "../../parts/storage.js";
import { useCallback, useEffect, useRef, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { addLine, findRoutes, holdName, takeKey, viewLog } from "./api.js";
import { KeeperTools } from "./keeper.js";
import { rememberLog } from "./my-logs.js";
import { LineForm, quotedName, Reports, RouteList, Sharing } from "./panels.js";
import { useWriter } from "./writer.js";

/** @import { LogView, Routes } from "./messages.generated" */

const POLL_MILLISECONDS = 5000;

/** Fetches the log, and polls it while the tab is visible. @param {string} id @param {string} player */
function useLog(id, player) {
  const [state, setState] = useState(/** @type {{ view?: LogView, error?: string }} */ ({}));
  // Requests are numbered, so that a slow response cannot replace a newer one.
  const requests = useRef({ sent: 0, shown: 0 });
  const show = useCallback(async (/** @type {Promise<LogView>} */ response) => {
    const counts = requests.current;
    const [number, view] = [++counts.sent, await response];
    setState((last) => (number < counts.shown && view.version <= (last.view?.version ?? 0) ? last : { view }));
    counts.shown = Math.max(number, counts.shown);
  }, []);
  const refresh = useCallback(
    () => show(viewLog(id, player)).catch((error) => setState((last) => ({ ...last, error: messageOf(error) }))),
    [id, player, show],
  );
  useEffect(() => {
    refresh();
    const timer = setInterval(() => document.hidden || refresh(), POLL_MILLISECONDS);
    return () => clearInterval(timer);
  }, [refresh]);
  const [linked] = useState(() => new URLSearchParams(location.hash.slice(1)).get("key"));
  const refreshLatest = useStableCallback(refresh);
  const link = useRequest(async () => {
    // The key leaves the address, so that sharing the address does not leak it.
    history.replaceState(null, "", location.pathname);
    if (linked !== null) await takeKey(id, linked).then(refreshLatest);
  }, [id, linked]);
  return { view: state.view, error: state.error, linkError: link.error, show, refresh };
}

/** @param {{ id: string }} props */
export function LogPage({ id }) {
  const [player, setPlayer] = useStored(`hexeract.player.${id}`, "");
  const { view, error: loadError, linkError, show, refresh } = useLog(id, player);
  const { error, busy, attempt } = useAttempt();
  const [open, setOpen] = useState("");
  const [found, setFound] = useState(/** @type {{ start: string, routes: Routes } | null} */ (null));
  const writer = useWriter(id, attempt, show);
  const title = view?.title || "A log";
  useTitle(title);
  const role = view && (view.is_keeper ? "You keep it" : view.mine.length > 0 ? `As ${view.mine.join(", ")}` : "");
  useEffect(() => {
    if (role !== undefined) rememberLog(id, { title, role });
  }, [id, role, title]);
  if (!view) return loadError ? h(CannotOpen, { error: loadError }) : null;

  const { scene } = view;
  const actor = scene.people[scene.actor ?? -1];
  // A route holds only for the player, the holdings and the rules that it was found for.
  const start = JSON.stringify([actor, scene.widths, scene.wraps, scene.win, scene.variants]);
  const routes = found?.start === start ? found.routes : null;
  /** @param {string} typed */
  const join = async (typed) => {
    const known = scene.people.find(({ name }) => name === typed);
    const name = await holdName(id, known?.word ?? (/^[\p{L}\p{N}_.-]+$/u.test(typed) ? typed : quotedName(typed)));
    const isNew = !playersOf(scene).some((one) => one.name === name);
    await show(isNew ? addLine(id, name, "register") : viewLog(id, name));
    setPlayer(name);
  };
  /** @type {(label: string, to: string) => import("../../vendor/preact").ComponentChild} */
  const routeButton = (label, to) =>
    actor &&
    button(label, () => attempt(async () => setFound({ start, routes: await findRoutes(id, actor.name, to) })), {
      class: "link",
    });
  const mine = playersOf(scene).filter(({ name }) => view.is_keeper || view.mine.includes(name));
  /** @type {[string, string][]} */
  const choices = mine.map(({ name }) => [name, name]);
  // Whoever holds a player's name always acts for somebody.
  if (!mine.some(({ name }) => view.mine.includes(name))) choices.unshift(["", "Nobody"]);
  // The view follows a change of player only once it has been fetched.
  const acting = choices.some(([name]) => name === player) ? player : (actor?.name ?? "");
  /** @type {(action: string, onWritten?: () => void) => Promise<void>} */
  const write = (action, onWritten) => writer.write(acting || null, action, onWritten);
  /** @type {Record<string, [string, import("../../vendor/preact").ComponentChild]>} */
  const dialogs = {
    Rules: ["How to play The Hexeract", h("div", { class: "prose" }, h(RulesOf, { terms: scene }))],
    Report: ["The Hexor's report", h(Reports, { id, title, version: view.version })],
    Share: ["Share this log", h(Sharing, { id, view })],
    ...(view.is_keeper && { Manage: ["Manage this log", h(KeeperTools, { id, view, refresh })] }),
  };
  const [heading, body] = dialogs[open] ?? [];

  return h(
    "div",
    { class: "table hexeract-log", "data-version": view.version },
    h(
      "div",
      { class: "status" },
      h("h1", null, title),
      view.wins.slice(-3).map((win) => h("p", { class: "remark" }, `${win}.`)),
      choices.length > 1 &&
        h("label", { class: "acting" }, "Acting for", choice({ choices, value: acting, onChoose: setPlayer })),
      !actor && h(LineForm, { label: "Your name", verb: "Join", attempt, onEnter: join }),
      h(Problem, { error: error || loadError || linkError }),
    ),
    h(
      PlayArea,
      {
        scene,
        viewer: scene.actor ?? -1,
        canAct: actor?.name === acting && !busy,
        onAct: (action) => attempt(() => write(action)),
        marked: { hinted: routes?.quickest.path ?? [] },
        about: (space) => space !== actor?.at && routeButton("Find a way there", space),
      },
      routes && h(RouteList, { routes, onClose: () => setFound(null) }),
    ),
    h(
      "div",
      { class: "actions" },
      actor &&
        acting &&
        h(LineForm, { label: 'Any action, such as climb "Mount Doubt"', verb: "Do", attempt, onEnter: write }),
      routeButton("Find a way to win", "win"),
    ),
    h(
      "section",
      { class: "history events", tabIndex: 0, "aria-label": "This week's events" },
      h(
        "ul",
        null,
        (view.events.length > 0 ? view.events : ["Nothing has happened this week."]).map((event) =>
          h("li", null, event),
        ),
      ),
    ),
    h(
      "div",
      { class: "menu" },
      Object.keys(dialogs).map((label) => button(label, () => setOpen(label), { class: "quiet" })),
    ),
    heading && h(Dialog, { title: heading, onClose: () => setOpen("") }, body),
    writer.dialog,
  );
}
