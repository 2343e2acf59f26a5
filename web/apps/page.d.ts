import type { FunctionComponent } from "../vendor/preact";

/** All that the shell needs to show something that is not a game. */
export type AppPage = {
  /** Its folder, which holds a style.css, and the start of its addresses. */
  name: string;
  title: string;
  authors: string;
  summary: string;
  /** A small picture for the home page. */
  Emblem: FunctionComponent;
  /** Each is at `/APP/NAME/…`, and the one with no name at `/APP`. */
  screens: Record<string, FunctionComponent<{ path: string[] }>>;
  /** Files of its own that are not games, and the screen under `/NAME` that loads them. */
  opens?: { what: string; path: string };
  /** The screens that the home page offers, by label. */
  links: Record<string, string>;
};
