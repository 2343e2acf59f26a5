// The workshop's screen: the editor, and beside it the game as the text stands.

import { useRedraw, useStableCallback } from "../../parts/hooks.js";
import { CannotOpen, useRequest } from "../../parts/requests.js";
import { useTitle } from "../../parts/router.js";
import { useLayoutEffect, useRef, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { getGlossary, getSource } from "./api.js";
import { editAddress, Saver, setRemoved, titleOf, versionsOf } from "./designs.js";
import { FirstLook, useFirstLook } from "./first-look.js";
import { Help, Mistakes, marksOf } from "./notes.js";
import { PlayArea } from "./play-area.js";
import { Session } from "./session.js";
import { Toolbar } from "./toolbar.js";

/** @import { Editor } from "./editor.js" */

/** One of this person's designs. @param {{ path: string[] }} props */
export function Edit({ path: [id = ""] }) {
  const find = async () => {
    const [latest] = versionsOf(id);
    if (!latest) throw new Error("these rules are not among yours. To pass rules on, use Share in the workshop");
    setRemoved(id, false);
    return latest;
  };
  return h(Loader, { find, id });
}

/** A copy of some rules, which becomes a design at its first edit. @param {{ path: string[] }} props */
export const From = ({ path: [name = ""] }) => h(Loader, { find: () => getSource(name) });

/** @param {{ find: () => Promise<{ text: string }>, id?: string }} props */
function Loader({ find, id }) {
  const findText = useStableCallback(find);
  const { value, error } = useRequest(() => Promise.all([findText(), getGlossary(), import("./editor.js")]), []);
  if (!value) return error ? h(CannotOpen, { error }) : null;
  const [{ text }, words, { Editor }] = value;
  return h(Workshop, { first: text, id, words, Editor });
}

/** @param {{ first: string, id?: string, words: import("./messages.generated").Word[], Editor: typeof import("./editor.js").Editor }} props */
function Workshop({ first, id, words, Editor }) {
  const redraw = useRedraw();
  const [session] = useState(() => new Session(first, redraw));
  const [saver] = useState(() => new Saver(id));
  const [editor, setEditor] = useState(/** @type {Editor | null} */ (null));
  const [help, setHelp] = useState(/** @type {import("./language.js").Help | undefined} */ (undefined));
  const host = useRef(/** @type {HTMLDivElement | null} */ (null));
  const { outcome, refusal, text } = session;
  const look = useFirstLook(session.isSound ? outcome?.text : undefined);
  useTitle(`${titleOf(text)} · Workshop`);

  const onChange = useStableCallback((/** @type {string} */ text, /** @type {number} */ cut) => {
    if (location.pathname !== editAddress(saver.id)) {
      history.replaceState(null, "", editAddress(saver.id));
      saver.save(first);
      saver.endVersion();
    }
    saver.save(text, cut);
    session.setText(text);
  });
  useLayoutEffect(() => {
    const made = host.current && new Editor(host.current, { text: first, words, onChange, onHelp: setHelp });
    setEditor(made);
    return () => {
      made?.close();
      session.close();
    };
  }, [Editor, first, words, session]);

  const warnings = look.text === outcome?.text ? look.value?.trial.warnings : undefined;
  // Places in an older text would be wrong. The editor moves the marks that it has until the next answer.
  useLayoutEffect(() => {
    if (outcome?.text !== session.text) return;
    editor?.mark(marksOf(outcome.mistakes, warnings ?? []));
    editor?.setNames(outcome.names);
  }, [editor, session, outcome, warnings]);
  const pointed = refusal?.line ?? (session.isSound ? session.game?.refused?.line : null) ?? null;
  useLayoutEffect(() => editor?.pointAt(pointed, refusal !== null), [editor, pointed, refusal]);

  /** @param {Parameters<Editor["goTo"]>[0]} place */
  const goTo = (place) => editor?.goTo(place);
  /** @param {string} text */
  const restore = (text) => {
    saver.endVersion();
    editor?.replace(text);
  };
  return h(
    "div",
    { class: "workshop", "data-checked": outcome?.text === text },
    h(Toolbar, { session, saver, onRestore: restore }),
    h(
      "section",
      { class: "writing", "aria-label": "Writing" },
      h("div", { class: "editor", ref: host }),
      h("div", { class: "notes" }, h(Mistakes, { mistakes: outcome?.mistakes ?? [], goTo }), h(Help, { help, goTo })),
    ),
    h(
      "div",
      { class: "playing" },
      h(PlayArea, { session, goTo }),
      h(FirstLook, {
        look,
        isCurrent: Boolean(warnings),
        goTo,
        onShow: (entries) => session.change({ entries, person: null }),
      }),
      session.game &&
        h(
          "details",
          { class: "prose" },
          h("summary", null, "What players are told"),
          session.game.rules.map((paragraph) => h("p", null, paragraph)),
          h(
            "small",
            null,
            "This is also what is printed. To put a rule in your own words, write them in quotes at the end of its line.",
          ),
        ),
    ),
  );
}
