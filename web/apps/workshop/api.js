// The workshop's routes. Its screen shows any waiting itself, and asks again when the server is back.

import { getRules } from "../../api.js";
import { knownGame } from "../../games/catalogue.js";
import { isVisitorsGame } from "../../games/links.js";
import { fetchApi, inBackground, jsonPost } from "../../http.js";

/** @import { Attempt, FirstLook, Outcome, Word } from "./messages.generated" */

/** @type {() => Promise<Word[]>} */
export const getGlossary = () => fetchApi("workshop/glossary");

/** The text of a rule file on the server, or else of a template. @type {(name: string) => Promise<{ text: string }>} */
export const getSource = (name) =>
  knownGame(name)?.has_rules || isVisitorsGame(name)
    ? getRules(name)
    : fetchApi(`workshop/templates/${encodeURIComponent(name)}`);

/** @type {(file: Blob) => Promise<{ text: string }>} */
export const readFile = (file) => fetchApi("workshop/read", { method: "POST", body: file, effect: "query" });

/** @type {(attempt: Attempt) => Promise<Outcome>} */
export const tryOut = (attempt) => fetchApi("workshop/try", inBackground(jsonPost(attempt)));

/** @type {(attempt: Attempt) => Promise<string[]>} */
export const getBotsTurn = (attempt) => fetchApi("workshop/bot", inBackground(jsonPost(attempt)));

/** @type {(text: string) => Promise<FirstLook>} */
export const getFirstLook = (text) => fetchApi("workshop/look", inBackground(jsonPost({ text })));
