import { loadTable, whatIf } from "../api.js";
import { appAt, apps } from "../apps/index.js";
import { LoadForm } from "../parts/load-form.js";
import { CannotOpen, Problem, useRequest } from "../parts/requests.js";
import { navigate, useTitle } from "../parts/router.js";
import { useEffect } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/**
 * Follows a link to a position, or else asks for a game to load.
 * @param {{ games: import("../games/page").Game[], link: string, review: string }} props `review` is added to the
 *   table's address if the game is over.
 */
export function Open({ games, link, review }) {
  useTitle("Load a game");
  const { value: table, error } = useRequest(async () => (link ? loadTable(link) : null), [link]);
  useRedirectToTable(table, table?.frame.over ? review : "");
  if (link && !error) return null;
  return h(
    "div",
    { class: "sheet" },
    h("h1", null, "Load a game"),
    h(Problem, { error: error && `that link cannot be opened: ${error}` }),
    h(LoadForm, { botAtFirst: true }),
    [...games, ...apps].map(({ name }) => {
      const opens = appAt(name)?.opens;
      return opens && h("p", null, h("a", { href: `/${name}${opens.path}` }, `Load ${opens.what}`));
    }),
  );
}

/**
 * Creates a private table from a position in another game, and goes to it.
 * @param {{ source: import("../api.js").Source, at?: number }} props
 */
export function WhatIf({ source: { path, token }, at }) {
  useTitle("What if?");
  const { value: table, error } = useRequest(() => whatIf({ path, token }, at), [path, token, at]);
  useRedirectToTable(table);
  return error ? h(CannotOpen, { error }) : null;
}

/** Goes to the table as soon as there is one. @param {{ id: string } | null | undefined} table */
function useRedirectToTable(table, screen = "") {
  useEffect(() => {
    if (table) navigate(`/play/${table.id}${screen}`, { replace: true });
  }, [table, screen]);
}
