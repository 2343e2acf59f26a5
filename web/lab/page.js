// The lab's first page: the form for a new study, and the list of earlier ones.

import { listStudies } from "../api.js";
import { fairAddress } from "../games/links.js";
import { hostToken } from "../parts/person.js";
import { capitalised, Problem, useRequest } from "../parts/requests.js";
import { useTitle } from "../parts/router.js";
import { h } from "../vendor/preact.js";
import { StudyForm } from "./form.js";

/** @param {{ games: import("../messages.generated").GameInfo[] }} props */
export function LabPage({ games }) {
  useTitle("Lab");
  const { value: studies, error } = useRequest(async () => (hostToken() ? listStudies(hostToken()) : undefined), []);
  /** @param {import("../messages.generated").StudyHeading} study */
  const item = ({ id, title, state, began }) =>
    h(
      "li",
      null,
      h(
        "a",
        { href: `/lab/${id}` },
        h("strong", null, title),
        h("span", { class: "state" }, capitalised(state)),
        h("time", null, new Date(began).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })),
      ),
    );
  return h(
    "div",
    { class: "sheet" },
    h("h1", null, "The lab"),
    h(
      "p",
      null,
      "Is a rule set fair, and is it deep? Bots play each one many times, and a report says what they found.",
    ),
    h(Problem, { error }),
    !hostToken() && [
      h(
        "p",
        null,
        "Choose a game for a small study, or ask about one of your own from ",
        h("a", { href: "/workshop" }, "the workshop"),
        ".",
      ),
      h(
        "div",
        { class: "buttons" },
        games.map(({ name, title }) => h("a", { class: "button", href: fairAddress(name) }, title)),
      ),
      h(
        "small",
        null,
        "Larger studies are for whoever runs this server, at the lab's address that it printed when it started.",
      ),
    ],
    studies && h(StudyForm, { games }),
    studies &&
      studies.length > 0 &&
      h("section", { class: "list" }, h("h2", null, "Your studies"), h("ul", null, studies.map(item))),
  );
}
