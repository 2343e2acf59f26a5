import { loadTable } from "../api.js";
import { LoadForm } from "../parts/load-form.js";
import { Problem, useAnswer } from "../parts/requests.js";
import { navigate, useTitle } from "../parts/router.js";
import { useEffect } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/**
 * Follows a link to a position, or else asks for a game to load.
 * @param {{ games: import("../games/page").Game[], link: string }} props
 */
export function Open({ games, link }) {
  useTitle("Load a game");
  const { value: table, error } = useAnswer(async () => (link ? loadTable(link) : null), [link]);
  useEffect(() => {
    if (table) navigate(`/play/${table.id}`, { replace: true });
  }, [table]);
  if (link && !error) return null;
  return h(
    "div",
    { class: "sheet" },
    h("h1", null, "Load a game"),
    h(Problem, { error: error && `that link cannot be opened: ${error}` }),
    h(LoadForm, { games, botAtFirst: true }),
  );
}
