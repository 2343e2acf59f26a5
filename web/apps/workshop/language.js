// What the editor knows of the language: colours, completion, indentation and help. The words come from the server.

import { Decoration, indentService, MatchDecorator, ViewPlugin } from "../../vendor/codemirror.js";

/** @import { Completion, CompletionContext } from "@codemirror/autocomplete" */
/** @import { EditorState } from "@codemirror/state" */
/** @import { EditorView, ViewUpdate } from "@codemirror/view" */
/** @import { OwnName, Role, Word } from "./messages.generated" */
/** @typedef {{ words: Word[], names: OwnName[] }} Vocabulary */
/** @typedef {{ word: string, usage?: string, help: string, line?: number }} Help */

export const INDENT = "    ";
const MAX_HANGING_INDENT = 16;
const TOKEN = /#.*|"[^"]*"?|[“„][^"“”„]*["“”„]?|\d+(?:\.\d+)?|[\p{L}_][\p{L}\p{N}_]*/gu;
const NAME_AT_END = /[\p{L}_][\p{L}\p{N}_]*$/u;
/** The lines under which steps are indented, unless the one step follows a colon. */
const HEADING =
  /^(\s+(if|else|for|repeat)|(rare\s+)?(move|followup)|action|setup|before|after)\b(?:[^:"#]|"[^"]*")*(#.*)?$/i;

/** The roles that a word could have after the start of a line, the likeliest first. @type {(before: string) => Role[]} */
function rolesAfter(before) {
  if (/^((rare|neutral)\s+)?$/i.test(before)) return ["part"];
  if (/\bshaped\s+$/i.test(before)) return ["shape"];
  if (/\b(colou?red|edged)\s+$/i.test(before)) return ["colour"];
  if (/^board\s+$/i.test(before)) return ["joining"];
  return /(^|:)\s*$/.test(before) ? ["step", "value", "joining"] : ["value", "joining"];
}

/** `if`, `then`, `else` and `for` also stand inside a line. @type {(words: Word[], word: string, before: string) => Word | undefined} */
function entryFor(words, word, before) {
  const entries = words.filter((entry) => entry.word === word);
  const inner = ["if", "then", "else", "for"].includes(word) ? entries[0] : undefined;
  return rolesAfter(before).flatMap((role) => entries.filter((entry) => entry.role === role))[0] ?? inner;
}

/** The token that a position is in or just after, with the text before it on its line. @type {(state: EditorState, position: number) => { token: string, before: string, line: number } | undefined} */
function tokenAt(state, position) {
  const line = state.doc.lineAt(position);
  const column = position - line.from;
  const found = [...line.text.matchAll(TOKEN)].find(
    (match) => match.index <= column && column <= match.index + match[0].length,
  );
  return found && { token: found[0], before: line.text.slice(0, found.index), line: line.number };
}

/** @param {Word[]} words */
export function highlighting(words) {
  /** @type {(token: string, before: string) => string | undefined} */
  const styleOf = (token, before) => {
    if (/^[#"“„\d]/.test(token)) return token.startsWith("#") ? "comment" : /^\d/.test(token) ? "number" : "text";
    return entryFor(words, token.toLowerCase(), before)?.role;
  };
  const decorator = new MatchDecorator({
    regexp: TOKEN,
    decoration: (match) => {
      const style = styleOf(match[0], match.input.slice(0, match.index));
      return style ? Decoration.mark({ class: `as-${style}` }) : null;
    },
  });
  return decorating(decorator);
}

/** Indentation has meaning, so the rest of a line that wraps stands further in than its start. */
export const hangingIndents = decorating(
  new MatchDecorator({
    regexp: /^\s*\S/g,
    decorate: (add, from, _, [start]) => {
      const indent = Math.min(start.length - 1, MAX_HANGING_INDENT) + 2;
      add(
        from,
        from,
        Decoration.line({ attributes: { style: `padding-left: calc(${indent}ch + 6px); text-indent: -${indent}ch` } }),
      );
    },
  }),
);

/** A word's role depends on the rest of its line, so all that is in sight is matched again. @param {MatchDecorator} decorator */
function decorating(decorator) {
  const plugin = (/** @type {EditorView} */ view) => ({
    decorations: decorator.createDeco(view),
    /** @param {ViewUpdate} update */
    update(update) {
      if (update.docChanged || update.viewportChanged) this.decorations = decorator.createDeco(update.view);
    },
  });
  return ViewPlugin.define(plugin, { decorations: ({ decorations }) => decorations });
}

/** @param {Vocabulary} vocabulary */
export const completing = (vocabulary) => (/** @type {CompletionContext} */ context) => {
  const { token = "", before: start } = tokenAt(context.state, context.pos) ?? {};
  const line = context.state.doc.lineAt(context.pos);
  const typed = NAME_AT_END.exec(line.text.slice(0, context.pos - line.from))?.[0] ?? "";
  const before = start ?? line.text.slice(0, context.pos - line.from);
  const isNaming =
    /\b(choose|let|each|define|action|move|followup|piece|mark|counter|region|option|players|number)\s+$/i.test(before);
  if (/^[#"“„\d]/.test(token) || ((typed.length < 2 || isNaming) && !context.explicit)) return null;

  const roles = rolesAfter(before);
  const known = vocabulary.words.filter(({ role }) => roles.includes(role));
  const own = roles.includes("value") ? vocabulary.names : [];
  /** @type {Completion[]} */
  const all = [
    ...own.map(({ name, what }) => ({ label: name, detail: what, boost: 2 })),
    ...known.map(({ word, role, help }) => ({ label: word, detail: help, boost: role === roles[0] ? 1 : 0 })),
  ];
  const options = all.filter(({ label }, index) => all.findIndex((other) => other.label === label) === index);
  // Enter after a whole word, such as a cell's name, must start a new line.
  const isWhole = /^[a-z]\d+$/i.test(typed) || options.some(({ label }) => label.toLowerCase() === typed.toLowerCase());
  return isWhole && !context.explicit ? null : { from: context.pos - typed.length, options };
};

export const indenting = indentService.of((context, position) => {
  const { text } = context.lineAt(position, -1);
  return text.trim() ? text.search(/\S/) + (HEADING.test(text) ? INDENT.length : 0) : 0;
});

/** Help on the word under the cursor. @type {(vocabulary: Vocabulary, state: EditorState) => Help | undefined} */
export function helpAt({ words, names }, state) {
  const { token = "", before = "", line = 0 } = tokenAt(state, state.selection.main.head) ?? {};
  const [word, entry] = [token.toLowerCase(), entryFor(words, token.toLowerCase(), before)];
  const namesakes = names.filter(({ name }) => name.toLowerCase() === word);
  const own = namesakes.findLast((name) => name.line <= line) ?? namesakes[0];
  if (own && entry?.role !== "part" && entry?.role !== "step")
    return { word: token, help: `This is ${own.what}.`, line: own.line };
  return entry ?? words.find((entry) => entry.word === word);
}
