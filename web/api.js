// The server's routes, as typed functions. Each rejects with a `Refusal`.

/** @import { Action, Advice, Failure, Frame, GameInfo, Hint, LogEntry, NewTable } from "./messages.generated" */
/** @import { Preview, Review, Saves, TableView, PreviewRequest } from "./messages.generated" */
/** @import { NewRoom, RoomSummary, RoomView, SeatRequest, SeatToken } from "./messages.generated" */
/** @import { StudyHeading, StudyOutline, StudyView } from "./messages.generated" */

/**
 * The API path of a table or a room, with the token of any seat that is held there.
 * @typedef {{ path: string, token?: string }} Source
 */

/**
 * A table or a room, with its complete log.
 * @typedef {{ id: string, game: string, seats: string[], log: LogEntry[], frame: Frame }} Played
 */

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
    /** The message without the error's location. */
    this.reason = failure.cause;
  }
}

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} [init]
 * @param {(response: Response) => Promise<T>} [read]
 * @returns {Promise<T>}
 */
export async function fetchApi(path, init, read = (response) => response.json()) {
  const plain = (/** @type {string} */ error) => ({ error, cause: error });
  const response = await fetch(`/api/${path}`, init).catch(() => null);
  const body = await (response?.ok ? read(response) : response?.json())?.catch(() => null);
  if (response?.ok && body) return body;
  if (response && body?.error) throw new Refusal(response.status, body);
  throw new Refusal(0, plain("the server did not answer; check that Quadrille is still running"));
}

/**
 * A JSON heading, followed by binary data that would be too bulky as JSON.
 * @template T
 * @typedef {{ heading: T, bytes: Uint8Array<ArrayBuffer> }} Packet
 */

/** @template T @param {ArrayBuffer} packet @returns {Packet<T>} */
export function unpack(packet) {
  const length = new DataView(packet).getUint32(0, true);
  const heading = JSON.parse(new TextDecoder().decode(new Uint8Array(packet, 4, length)));
  return { heading, bytes: new Uint8Array(packet, 4 + length) };
}

/** @template T @param {string} path @param {unknown} message @returns {Promise<Packet<T>>} */
export const fetchPacket = (path, message) =>
  fetchApi(path, jsonPost(message), async (response) => unpack(await response.arrayBuffer()));

/** @param {string} path */
export const socketAt = (path) => new WebSocket(`${location.origin.replace("http", "ws")}/api/${path}`);

/** @param {string} [token] @returns {Record<string, string>} */
export const authHeaders = (token) => (token ? { authorization: `Bearer ${token}` } : {});

/** @type {(message: unknown, token?: string) => RequestInit} */
export const jsonPost = (message, token) => ({
  method: "POST",
  headers: { "content-type": "application/json", ...authHeaders(token) },
  body: JSON.stringify(message),
});

/** @param {string} id */
const table = (id) => `tables/${encodeURIComponent(id)}`;

/** @type {(id: string) => Source} */
export const tableSource = (id) => ({ path: table(id) });

/** @type {(id: string, token?: string) => Source} */
export const roomSource = (id, token) => ({ path: `rooms/${encodeURIComponent(id)}`, token });

/** @type {() => Promise<GameInfo[]>} */
export const listGames = () => fetchApi("games");

/** @type {(game: PreviewRequest) => Promise<Preview>} */
export const preview = (game) => fetchApi("previews", jsonPost(game));

/** @type {(game: NewTable) => Promise<TableView>} */
export const createTable = (game) => fetchApi("tables", jsonPost(game));

/** @type {(save: string | Blob) => Promise<TableView>} */
export const loadTable = (save) => fetchApi("tables/load", { method: "POST", body: save });

/** @type {(id: string) => Promise<TableView>} */
export const getTable = (id) => fetchApi(table(id));

/** @type {(view: TableView, action: Action) => Promise<TableView>} */
export const act = ({ id, version }, action) => fetchApi(`${table(id)}/actions`, jsonPost({ version, ...action }));

/** @type {(source: Source, plies: number[]) => Promise<Frame[]>} */
export const getFrames = ({ path, token }, plies) =>
  fetchApi(`${path}/frames?at=${plies.join(",")}`, { headers: authHeaders(token) });

/** @type {(source: Source, ply: number) => Promise<Saves>} */
export const getSaves = ({ path, token }, ply) => fetchApi(`${path}/saves?at=${ply}`, { headers: authHeaders(token) });

/**
 * Creates a table that starts from a ply, or from the latest one.
 * @type {(source: Source, ply?: number) => Promise<TableView>}
 */
export const whatIf = ({ path, token }, ply) => fetchApi(`${path}/what-if`, jsonPost({ at: ply }, token));

/**
 * Fetches the saves including hidden information, which marks the table as assisted.
 * @type {(id: string, ply: number) => Promise<Saves>}
 */
export const exportSaves = (id, ply) => fetchApi(`${table(id)}/export`, jsonPost({ at: ply }));

/** @type {(id: string, ply: number) => Promise<Advice>} */
export const getAdvice = (id, ply) => fetchApi(`${table(id)}/advice`, jsonPost({ at: ply }));

/**
 * Asking for a hint marks the table as assisted.
 * @type {(id: string, ply: number, signal: AbortSignal) => Promise<Hint>}
 */
export const getHint = (id, ply, signal) => fetchApi(`${table(id)}/hint`, { ...jsonPost({ at: ply }), signal });

/** @type {(source: Source, from: number, signal: AbortSignal) => Promise<Review>} */
export const getReview = ({ path, token }, from, signal) =>
  fetchApi(`${path}/review?from=${from}`, { headers: authHeaders(token), signal });

/** Fetches a table or a room, as the fields that both have. @type {(source: Source) => Promise<Played>} */
export const getPlayed = async ({ path, token }) => {
  /** @type {TableView & Pick<Partial<RoomView>, "setup">} */
  const view = await fetchApi(path, { headers: authHeaders(token) });
  return { ...view, ...view.setup };
};

/**
 * The puzzle's type depends on the game, whose page casts it.
 * @type {(game: string, kind: string, seed: string) => Promise<unknown>}
 */
export const getPuzzle = (game, kind, seed) =>
  fetchApi(`games/${game}/puzzles/${encodeURIComponent(kind)}/${encodeURIComponent(seed)}`);

/** @type {(room: NewRoom) => Promise<SeatToken>} */
export const createRoom = (room) => fetchApi("rooms", jsonPost(room));

/** @type {(id: string, wanted: SeatRequest) => Promise<SeatToken>} */
export const takeSeat = (id, wanted) => fetchApi(`${roomSource(id).path}/seats`, jsonPost(wanted));

/** @type {() => Promise<RoomSummary[]>} */
export const listOpenRooms = () => fetchApi("rooms");

/** @type {(name: string) => Promise<RoomSummary | undefined>} */
export const findRoom = async (name) => (await fetchApi(`rooms?${new URLSearchParams({ name })}`))[0];

/** @type {(ids: string[]) => Promise<RoomSummary[]>} */
export const getSummaries = async (ids) =>
  ids.length === 0
    ? []
    : [
        ...(await fetchApi("rooms/summaries", jsonPost({ ids: ids.slice(0, MAX_SUMMARIES) }))),
        ...(await getSummaries(ids.slice(MAX_SUMMARIES))),
      ];

/** @param {string} id */
export const openSocket = (id) => socketAt(`${roomSource(id).path}/socket`);

/** @param {string} id */
const study = (id) => `studies/${encodeURIComponent(id)}`;

/** @type {(token: string) => Promise<StudyHeading[]>} */
export const listStudies = (token) => fetchApi("studies", { headers: authHeaders(token) });

/** @type {(text: string, token: string) => Promise<StudyOutline>} */
export const checkStudy = (text, token) => fetchApi("studies/check", jsonPost({ text }, token));

/** @type {(text: string, token: string) => Promise<StudyView>} */
export const startStudy = (text, token) => fetchApi("studies", jsonPost({ text }, token));

/** @type {(id: string, token: string) => Promise<StudyView>} */
export const getStudy = (id, token) => fetchApi(study(id), { headers: authHeaders(token) });

/** @type {(id: string, action: "cancel" | "resume", token: string) => Promise<StudyView>} */
export const controlStudy = (id, action, token) => fetchApi(`${study(id)}/${action}`, jsonPost({}, token));

/** @type {(id: string, token: string) => Promise<StudyHeading[]>} */
export const deleteStudy = (id, token) => fetchApi(study(id), { method: "DELETE", headers: authHeaders(token) });

/** @type {(id: string, name: string) => string} */
export const studyFile = (id, name) => `/api/${study(id)}/${name}`;
