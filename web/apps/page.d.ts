import type { FunctionComponent } from "../vendor/preact";

/** A row in a list of games. */
export type Entry = {
  href: string;
  title: string;
  /** Who else plays, such as "with Ada". */
  company?: string;
  state?: string;
  /** The small print. Empty ones are left out. */
  terms: string[];
  /** In milliseconds since 1970, or 0 if it is not known. */
  time: number;
  /** Whether other people are waiting for this person. */
  isWaiting?: boolean;
  isOver?: boolean;
  /** Whether it is a game's rules, and not one playing of a game. */
  isRules?: boolean;
  /** Takes it off My games, or puts it back. */
  setRemoved?: (isRemoved: boolean) => void;
  /** Deletes it for everybody. */
  delete?: () => Promise<unknown>;
};

/** What every app gives the shell. */
export type App = {
  /** The app's folder, which holds a style.css. */
  name: string;
  /** Screens by name. Each is at `/PREFIX/NAME/…`, and the one with an empty name is at `/PREFIX`. */
  screens: Record<string, FunctionComponent<{ path: string[] }>>;
  /** A kind of file that the app loads, and the path under `/PREFIX` of the screen that loads it. */
  opens?: { what: string; path: string };
  /** What this person has in the app, for My games. */
  entries?: () => Entry[];
};

/** An app that stands alone. Its name is the prefix of its addresses. */
export type AppPage = App & {
  title: string;
  authors: string;
  summary: string;
  /** A small picture for the home page. */
  Emblem: FunctionComponent;
  /** The screens that the home page offers, by label. */
  links: Record<string, string>;
};

/** An app that belongs to a game. The game's card on the home page links to each of its screens. */
export type GameApp = App & {
  /** The game's name, which is the prefix of the app's addresses. */
  game: string;
};
