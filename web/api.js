// The server's routes, as typed functions. Each rejects with a `Refusal`.

/** @import { Action, Advice, Failure, Frame, GameInfo, NewTable, Preview, Saves, TableView, Trial } from "./messages.generated" */

/** The most frames that the server sends at once. */
export const MAX_FRAMES = 64;

export class Refusal extends Error {
  /**
   * @param {number} status 0 if the server did not answer.
   * @param {Failure} failure
   */
  constructor(status, failure) {
    super(failure.error);
    this.status = status;
    /** The message without the place of the fault. */
    this.reason = failure.cause;
  }
}

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} [request]
 * @returns {Promise<T>}
 */
async function ask(path, request) {
  const plain = (/** @type {string} */ error) => ({ error, cause: error });
  const response = await fetch(`/api/${path}`, request).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return body;
  if (response && body?.error) throw new Refusal(response.status, body);
  throw new Refusal(0, plain("the server did not answer; check that Quadrille is still running"));
}

/** @param {unknown} message */
const posting = (message) => ({
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify(message),
});

/** @param {string} id */
const table = (id) => `tables/${encodeURIComponent(id)}`;

/** @type {() => Promise<GameInfo[]>} */
export const listGames = () => ask("games");

/** @type {(game: Trial) => Promise<Preview>} */
export const preview = (game) => ask("previews", posting(game));

/** @type {(game: NewTable) => Promise<TableView>} */
export const createTable = (game) => ask("tables", posting(game));

/** @type {(save: string | Blob) => Promise<TableView>} */
export const loadTable = (save) => ask("tables/load", { method: "POST", body: save });

/** @type {(id: string) => Promise<TableView>} */
export const getTable = (id) => ask(table(id));

/** @type {(view: TableView, action: Action) => Promise<TableView>} */
export const act = ({ id, version }, action) => ask(`${table(id)}/actions`, posting({ version, ...action }));

/** @type {(id: string, places: number[]) => Promise<Frame[]>} */
export const getFrames = (id, places) => ask(`${table(id)}/frames?at=${places.join(",")}`);

/** @type {(id: string, place: number) => Promise<Saves>} */
export const getSaves = (id, place) => ask(`${table(id)}/saves?at=${place}`);

/** The saves with their secrets, which marks the game as assisted. @type {typeof getSaves} */
export const exportSaves = (id, place) => ask(`${table(id)}/export`, posting({ at: place }));

/** @type {(id: string, place: number) => Promise<Advice>} */
export const getAdvice = (id, place) => ask(`${table(id)}/advice`, posting({ at: place }));

/** In the form that the game's own page reads. @type {(game: string, kind: string, seed: string) => Promise<unknown>} */
export const getPuzzle = (game, kind, seed) =>
  ask(`games/${game}/puzzles/${encodeURIComponent(kind)}/${encodeURIComponent(seed)}`);
