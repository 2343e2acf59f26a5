// The editor, on CodeMirror. It is loaded only on the workshop's screen.

import {
  acceptCompletion,
  autocompletion,
  Decoration,
  defaultKeymap,
  EditorView,
  highlightActiveLineGutter,
  history,
  historyKeymap,
  indentUnit,
  indentWithTab,
  keymap,
  lineNumbers,
  linter,
  StateEffect,
  StateField,
  setDiagnostics,
} from "../../vendor/codemirror.js";
import { completing, hangingIndents, helpAt, highlighting, INDENT, indenting } from "./language.js";

/** @import { DecorationSet } from "@codemirror/view" */
/** @import { Help, Vocabulary } from "./language.js" */
/** A mistake or a warning. Without columns it is about its whole line. @typedef {{ line: number, columns?: number[], text: string, isWarning: boolean }} Mark */

/** @type {import("@codemirror/state").StateEffectType<number | null>} */
const pointAt = StateEffect.define();
/** The line that forbids a move. @type {import("@codemirror/state").StateField<DecorationSet>} */
const pointedLine = StateField.define({
  create: () => Decoration.none,
  update(lines, change) {
    const [from] = change.effects.filter((effect) => effect.is(pointAt)).map(({ value }) => value);
    if (from === undefined) return lines.map(change.changes);
    return from === null ? Decoration.none : Decoration.set([Decoration.line({ class: "pointed" }).range(from)]);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Dictation and phone keyboards can insert several lines at once. If the browser does that while only part of a long
 * file is drawn, CodeMirror can misread the result and join two other lines.
 */
const severalLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || data === "\n" || !data.includes("\n")) return false;
    view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true, userEvent: "input" });
    return true;
  },
});

/** @param {string} colour */
const underline = (colour) => ({
  backgroundImage: "none",
  textDecoration: `underline wavy ${colour} 1.5px`,
  textDecorationSkipInk: "none",
});
const THEME = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "ui-monospace, monospace", lineHeight: "1.5" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--muted)", borderColor: "var(--line)" },
  ".cm-activeLineGutter": { background: "var(--page)", color: "var(--text)" },
  ".cm-tooltip": { background: "var(--raised)", color: "var(--text)", borderColor: "var(--line)", borderRadius: "6px" },
  ".cm-tooltip-autocomplete > ul > li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxWidth: "min(520px, 85vw)" },
  ".cm-completionDetail": {
    fontFamily: "system-ui, sans-serif",
    fontSize: "0.85em",
    fontStyle: "normal",
    marginLeft: "1em",
  },
  ".cm-lintRange.cm-lintRange-error": underline("var(--wrong)"),
  ".cm-lintRange.cm-lintRange-warning": underline("var(--warning)"),
  ".pointed": {
    background: "color-mix(in srgb, var(--accent-mark) 16%, transparent)",
    boxShadow: "inset 4px 0 var(--accent-mark)",
  },
  ".as-part, .as-step": { color: "var(--accent)", fontWeight: "600" },
  ".as-joining": { color: "var(--accent)" },
  ".as-value, .as-shape, .as-colour": { color: "light-dark(#0a5a9e, #8ac7ff)" },
  ".as-text": { color: "light-dark(#146231, #8fdca4)" },
  ".as-number": { color: "light-dark(#8f4200, #ffbd80)" },
  ".as-comment": { color: "var(--muted)", fontStyle: "italic" },
});

export class Editor {
  #view;
  #vocabulary;
  #onHelp;

  /**
   * @param {HTMLElement} host
   * @param {{ text: string, words: Vocabulary["words"], onChange: (text: string, cut: number) => void,
   *   onHelp: (help: Help | undefined) => void }} settings
   */
  constructor(host, { text, words, onChange, onHelp }) {
    /** @type {Vocabulary} */
    const vocabulary = { words, names: [] };
    this.#vocabulary = vocabulary;
    this.#onHelp = onHelp;
    const extensions = [
      lineNumbers(),
      highlightActiveLineGutter(),
      history(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The rules", tabindex: "0" }),
      keymap.of([{ key: "Tab", run: acceptCompletion }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      indentUnit.of(INDENT),
      indenting,
      highlighting(words),
      hangingIndents,
      autocompletion({ override: [completing(vocabulary)], icons: false }),
      linter(null),
      pointedLine,
      severalLines,
      THEME,
      EditorView.updateListener.of(({ docChanged, selectionSet, state, changes }) => {
        let cut = 0;
        changes.iterChangedRanges((from, to) => {
          cut += to - from;
        });
        if (docChanged) onChange(state.doc.toString(), cut);
        if (docChanged || selectionSet) onHelp(helpAt(vocabulary, state));
      }),
    ];
    // The page's policy forbids a style element. In a shadow root, CodeMirror adopts a style sheet instead.
    const root = host.attachShadow({ mode: "open" });
    this.#view = new EditorView({ doc: text, extensions, parent: root, root });
  }

  /** The editor's undo brings the old text back. @param {string} text */
  replace(text) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  /** @param {Vocabulary["names"]} names */
  setNames(names) {
    this.#vocabulary.names = names;
    if (this.#view.hasFocus) this.#onHelp(helpAt(this.#vocabulary, this.#view.state));
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const diagnostics = marks.map((mark) => ({
      ...this.#range(mark),
      message: mark.text,
      severity: /** @type {"warning" | "error"} */ (mark.isWarning ? "warning" : "error"),
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  /** Lights a line up, without taking the focus. @param {number | null} line @param {boolean} scrolls */
  pointAt(line, scrolls) {
    const from = line === null ? null : this.#line(line).from;
    this.#view.dispatch({ effects: pointAt.of(from) });
    if (from === null || !scrolls) return;
    const [{ scrollDOM }, { top, bottom }] = [this.#view, this.#view.lineBlockAt(from)];
    // CodeMirror's own scrolling would move the page too, and the board with it.
    if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight)
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
  }

  /** @param {Pick<Mark, "line" | "columns">} place */
  goTo(place) {
    const { from, to } = this.#range(place);
    this.#view.dispatch({ selection: { anchor: from, head: place.columns ? to : from }, scrollIntoView: true });
    this.#view.focus();
  }

  close() {
    this.#view.destroy();
  }

  /** @param {number} number */
  #line(number) {
    const { doc } = this.#view.state;
    return doc.line(Math.min(number, doc.lines));
  }

  /** @param {Pick<Mark, "line" | "columns">} place */
  #range({ line, columns }) {
    const { from, text } = this.#line(line);
    const [start = Math.max(0, text.search(/\S/)), end = text.length] = columns ?? [];
    // A missing word is marked at the last letter before it.
    return {
      from: from + Math.max(0, Math.min(start, text.length - 1)),
      to: from + Math.min(Math.max(end, start + 1), text.length),
    };
  }
}
