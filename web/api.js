// The server's routes, as typed functions. Each rejects with a `Refusal`.

/** @import { Action, Advice, Failure, Frame, GameInfo, NewTable, Preview, Saves, TableView, Trial } from "./messages.generated" */
/** @import { Hint, NewRoom, Review, RoomView, RoomSummary, SeatWanted, Ticket } from "./messages.generated" */
/** @import { StudyHeading, StudyOutline, StudyView } from "./messages.generated" */

/** @typedef {{ path: string, token?: string }} Source A table, or a room with any token that holds a seat in it. */

/** The most frames that the server sends at once. */
export const MAX_FRAMES = 64;
const MAX_SUMMARIES = 200;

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
 * @param {(response: Response) => Promise<T>} [read]
 * @returns {Promise<T>}
 */
export async function ask(path, request, read = (response) => response.json()) {
  const plain = (/** @type {string} */ error) => ({ error, cause: error });
  const response = await fetch(`/api/${path}`, request).catch(() => null);
  const body = await (response?.ok ? read(response) : response?.json())?.catch(() => null);
  if (response?.ok && body) return body;
  if (response && body?.error) throw new Refusal(response.status, body);
  throw new Refusal(0, plain("the server did not answer; check that Quadrille is still running"));
}

/** @template T @typedef {{ heading: T, bytes: Uint8Array<ArrayBuffer> }} Packet Some JSON, and bytes that would be too bulky in it. */

/** @template T @param {ArrayBuffer} packet @returns {Packet<T>} */
export function unpack(packet) {
  const length = new DataView(packet).getUint32(0, true);
  const heading = JSON.parse(new TextDecoder().decode(new Uint8Array(packet, 4, length)));
  return { heading, bytes: new Uint8Array(packet, 4 + length) };
}

/** @template T @param {string} path @param {unknown} message @returns {Promise<Packet<T>>} */
export const askForPacket = (path, message) =>
  ask(path, posting(message), async (response) => unpack(await response.arrayBuffer()));

/** @param {string} path */
export const socketAt = (path) => new WebSocket(`${location.origin.replace("http", "ws")}/api/${path}`);

/** @param {string} [token] @returns {Record<string, string>} */
export const bearing = (token) => (token ? { authorization: `Bearer ${token}` } : {});

/** @type {(message: unknown, token?: string) => RequestInit} */
export const posting = (message, token) => ({
  method: "POST",
  headers: { "content-type": "application/json", ...bearing(token) },
  body: JSON.stringify(message),
});

/** @param {string} id */
const table = (id) => `tables/${encodeURIComponent(id)}`;

/** @type {(id: string) => Source} */
export const tableSource = (id) => ({ path: table(id) });

/** @type {(id: string, token?: string) => Source} */
export const roomSource = (id, token) => ({ path: `rooms/${encodeURIComponent(id)}`, token });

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

/** @type {(source: Source, places: number[]) => Promise<Frame[]>} */
export const getFrames = ({ path, token }, places) =>
  ask(`${path}/frames?at=${places.join(",")}`, { headers: bearing(token) });

/** @type {(source: Source, place: number) => Promise<Saves>} */
export const getSaves = ({ path, token }, place) => ask(`${path}/saves?at=${place}`, { headers: bearing(token) });

/** A new table that starts from a place, or else from the last. @type {(source: Source, place?: number) => Promise<TableView>} */
export const whatIf = ({ path, token }, place) => ask(`${path}/what-if`, posting({ at: place }, token));

/** The saves with their secrets, which marks the table as assisted. @type {(id: string, place: number) => Promise<Saves>} */
export const exportSaves = (id, place) => ask(`${table(id)}/export`, posting({ at: place }));

/** @type {(id: string, place: number) => Promise<Advice>} */
export const getAdvice = (id, place) => ask(`${table(id)}/advice`, posting({ at: place }));

/** It marks the table as assisted. @type {(id: string, place: number, signal: AbortSignal) => Promise<Hint>} */
export const getHint = (id, place, signal) => ask(`${table(id)}/hint`, { ...posting({ at: place }), signal });

/** @type {(source: Source, from: number, signal: AbortSignal) => Promise<Review>} */
export const getReview = ({ path, token }, from, signal) =>
  ask(`${path}/review?from=${from}`, { headers: bearing(token), signal });

/** What a table and a room have in common. @type {(source: Source) => Promise<import("./table/playback.js").Played>} */
export const getPlayed = async ({ path, token }) => {
  /** @type {TableView & Pick<Partial<RoomView>, "setup">} */
  const view = await ask(path, { headers: bearing(token) });
  return { ...view, ...view.setup };
};

/** In the form that the game's own page reads. @type {(game: string, kind: string, seed: string) => Promise<unknown>} */
export const getPuzzle = (game, kind, seed) =>
  ask(`games/${game}/puzzles/${encodeURIComponent(kind)}/${encodeURIComponent(seed)}`);

/** @type {(room: NewRoom) => Promise<Ticket>} */
export const createRoom = (room) => ask("rooms", posting(room));

/** @type {(id: string, wanted: SeatWanted) => Promise<Ticket>} */
export const takeSeat = (id, wanted) => ask(`${roomSource(id).path}/seats`, posting(wanted));

/** @type {() => Promise<RoomSummary[]>} */
export const listOpenRooms = () => ask("rooms");

/** @type {(name: string) => Promise<RoomSummary | undefined>} */
export const findRoom = async (name) => (await ask(`rooms?${new URLSearchParams({ name })}`))[0];

/** @type {(ids: string[]) => Promise<RoomSummary[]>} */
export const getSummaries = async (ids) =>
  ids.length === 0
    ? []
    : [
        ...(await ask("rooms/summaries", posting({ ids: ids.slice(0, MAX_SUMMARIES) }))),
        ...(await getSummaries(ids.slice(MAX_SUMMARIES))),
      ];

/** @param {string} id */
export const openSocket = (id) => socketAt(`${roomSource(id).path}/socket`);

/** @param {string} id */
const study = (id) => `studies/${encodeURIComponent(id)}`;

/** @type {(token: string) => Promise<StudyHeading[]>} */
export const listStudies = (token) => ask("studies", { headers: bearing(token) });

/** @type {(text: string, token: string) => Promise<StudyOutline>} */
export const checkStudy = (text, token) => ask("studies/check", posting({ text }, token));

/** @type {(text: string, token: string) => Promise<StudyView>} */
export const startStudy = (text, token) => ask("studies", posting({ text }, token));

/** @type {(id: string, token: string) => Promise<StudyView>} */
export const getStudy = (id, token) => ask(study(id), { headers: bearing(token) });

/** @type {(id: string, way: "cancel" | "resume", token: string) => Promise<StudyView>} */
export const steerStudy = (id, way, token) => ask(`${study(id)}/${way}`, posting({}, token));

/** @type {(id: string, token: string) => Promise<StudyHeading[]>} */
export const deleteStudy = (id, token) => ask(study(id), { method: "DELETE", headers: bearing(token) });

/** @type {(id: string, name: string) => string} */
export const studyFile = (id, name) => `/api/${study(id)}/${name}`;
