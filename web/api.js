// The server's routes, as typed functions. Each rejects with a `Refusal`.

import { authHeaders, fetchApi, inBackground, jsonPost, jsonQuery, socketAt } from "./http.js";
import { noteTable } from "./table/my-tables.js";

/** @import { Action, Advice, Frame, GameInfo, Hint, LogEntry, NewTable } from "./messages.generated" */
/** @import { Preview, Review, Saves, TableSummary, TableView, PreviewRequest } from "./messages.generated" */
/** @import { NewRoom, RoomSummary, RoomView, SeatRequest, SeatToken } from "./messages.generated" */
/** @import { StudyHeading, StudyOutline, StudyView } from "./messages.generated" */

/**
 * The API path of a table or a room, with the token of any seat that is held there.
 * @typedef {{ path: string, token?: string }} Source
 */

/**
 * A table or a room, with its complete log.
 * @typedef {{ id: string, game: string, options: Record<string, string>, seats: string[], log: LogEntry[],
 *   frame: Frame, seat?: number | null }} Played Only a room gives the viewer's `seat`.
 */

/** The most frames that the server sends at once. */
export const MAX_FRAMES = 64;
const MAX_SUMMARIES = 200;

/** @param {string} id */
const table = (id) => `tables/${encodeURIComponent(id)}`;

/** @type {(id: string) => Source} */
export const tableSource = (id) => ({ path: table(id) });

/** @type {(id: string, token?: string) => Source} */
export const roomSource = (id, token) => ({ path: `rooms/${encodeURIComponent(id)}`, token });

/** @type {() => Promise<GameInfo[]>} */
export const listGames = () => fetchApi("games");

/** @param {string} name */
const game = (name) => `games/${encodeURIComponent(name)}`;

/** @type {(name: string) => Promise<GameInfo>} */
export const getGame = (name) => fetchApi(game(name));

/** Gives a rule file a name on the server, which depends only on its text. @type {(text: string) => Promise<GameInfo>} */
export const addGame = (text) => fetchApi("games", jsonPost({ text }));

/** @type {(name: string, hostToken: string) => Promise<unknown>} */
export const deleteGame = (name, hostToken) =>
  fetchApi(game(name), { method: "DELETE", headers: authHeaders(hostToken) });

/** @type {(name: string) => Promise<{ text: string }>} */
export const getRules = (name) => fetchApi(`${game(name)}/rules`);

/** @type {(name: string) => Promise<Frame>} */
export const getSample = (name) => fetchApi(`${game(name)}/sample`, inBackground({}));

/** @type {(game: PreviewRequest) => Promise<Preview>} */
export const preview = (game) => fetchApi("previews", jsonQuery(game));

/** Puts a new table in My games, with its key. @param {TableView} table */
function keep(table) {
  noteTable(table.id, { key: table.key });
  return table;
}

/**
 * The value that each option would have if it alone were not given.
 * @type {(game: string, options: Record<string, string>) => Promise<Map<string, string>>}
 */
export const getUsualValues = async (game, options) =>
  new Map(Object.entries(await fetchApi("usual-values", jsonQuery({ game, options }))));

/** @type {(game: NewTable) => Promise<TableView>} */
export const createTable = (game) => fetchApi("tables", jsonPost(game)).then(keep);

/** @type {(save: string | Blob) => Promise<TableView>} */
export const loadTable = (save) => fetchApi("tables/load", { method: "POST", body: save }).then(keep);

/** @type {(id: string) => Promise<TableView>} */
export const getTable = (id) => fetchApi(table(id));

/** @type {(id: string, key: string) => Promise<unknown>} */
export const deleteTable = (id, key) => fetchApi(table(id), { method: "DELETE", headers: authHeaders(key) });

/** The bot stops thinking if the page leaves. @type {(view: TableView) => Promise<TableView>} */
export const letBotPlay = ({ id, version }) =>
  fetchApi(`${table(id)}/actions`, inBackground(jsonPost({ version, action: "bot" })));

/** @type {(view: TableView, action: Action) => Promise<TableView>} */
export const act = ({ id, version }, action) => fetchApi(`${table(id)}/actions`, jsonPost({ version, ...action }));

/** @type {(source: Source, plies: number[]) => Promise<Frame[]>} */
export const getFrames = ({ path, token }, plies) =>
  fetchApi(`${path}/frames?at=${plies.join(",")}`, { headers: authHeaders(token) });

/** @type {(source: Source, ply: number) => Promise<Saves>} */
export const getSaves = ({ path, token }, ply) => fetchApi(`${path}/saves?at=${ply}`, { headers: authHeaders(token) });

/**
 * Creates a table that starts from a ply, or from the latest one.
 * @type {(source: Source, ply?: number, players?: (string | null)[]) => Promise<TableView>}
 */
export const whatIf = ({ path, token }, ply, players) =>
  fetchApi(`${path}/what-if`, jsonPost({ at: ply, players }, token)).then(keep);

/**
 * Fetches the saves including hidden information, which marks the table as assisted.
 * @type {(id: string, ply: number) => Promise<Saves>}
 */
export const exportSaves = (id, ply) => fetchApi(`${table(id)}/export`, jsonQuery({ at: ply }));

/** @type {(id: string, ply: number) => Promise<Advice>} */
export const getAdvice = (id, ply) => fetchApi(`${table(id)}/advice`, jsonQuery({ at: ply }));

/**
 * Asking for a hint marks the table as assisted.
 * @type {(id: string, ply: number, signal: AbortSignal) => Promise<Hint>}
 */
export const getHint = (id, ply, signal) =>
  fetchApi(`${table(id)}/hint`, inBackground({ ...jsonPost({ at: ply }), signal }));

/** @type {(source: Source, from: number, signal: AbortSignal) => Promise<Review>} */
export const getReview = ({ path, token }, from, signal) =>
  fetchApi(`${path}/review?from=${from}`, inBackground({ headers: authHeaders(token), signal }));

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

/**
 * `earlier` is the token of a seat that this person left.
 * @type {(id: string, wanted: SeatRequest, earlier?: string) => Promise<SeatToken>}
 */
export const takeSeat = (id, wanted, earlier) => fetchApi(`${roomSource(id).path}/seats`, jsonPost(wanted, earlier));

/** @type {(id: string, hostToken: string) => Promise<unknown>} */
export const deleteRoom = (id, hostToken) =>
  fetchApi(roomSource(id).path, { method: "DELETE", headers: authHeaders(hostToken) });

/** @type {(id: string, number: number, hostToken: string) => Promise<unknown>} */
export const deleteRemark = (id, number, hostToken) =>
  fetchApi(`${roomSource(id).path}/remarks/${number}`, { method: "DELETE", headers: authHeaders(hostToken) });

/** @type {() => Promise<RoomSummary[]>} */
export const listOpenRooms = () => fetchApi("rooms");

/** @type {(name: string) => Promise<RoomSummary | undefined>} */
export const findRoom = async (name) => (await fetchApi(`rooms?${new URLSearchParams({ name })}`))[0];

/** @type {<T>(path: string, games: { id: string, token?: string }[]) => Promise<T[]>} */
async function getSummaries(path, games) {
  // Sorting keeps the tokens of one room together.
  const left = games.toSorted((one, other) => one.id.localeCompare(other.id));
  const summaries = [];
  while (left.length > 0) {
    const cut = left.findIndex(({ id }) => id === left[MAX_SUMMARIES]?.id);
    const batch = left.splice(0, cut > 0 ? cut : MAX_SUMMARIES);
    const request = { ids: [...new Set(batch.map(({ id }) => id))], tokens: batch.flatMap(({ token }) => token ?? []) };
    summaries.push(...(await fetchApi(path, inBackground(jsonPost(request)))));
  }
  return summaries;
}

/** @type {(seats: SeatToken[]) => Promise<RoomSummary[]>} */
export const getRoomSummaries = (seats) => getSummaries("rooms/summaries", seats);

/** @type {(tables: { id: string }[]) => Promise<TableSummary[]>} */
export const getTableSummaries = (tables) => getSummaries("tables/summaries", tables);

/** @param {string} id */
export const openSocket = (id) => socketAt(`${roomSource(id).path}/socket`);

/** @param {string} id */
const study = (id) => `studies/${encodeURIComponent(id)}`;

/** @type {(token: string) => Promise<StudyHeading[]>} */
export const listStudies = (token) => fetchApi("studies", { headers: authHeaders(token) });

/** @type {(text: string, token: string) => Promise<StudyOutline>} */
export const checkStudy = (text, token) => fetchApi("studies/check", jsonQuery({ text }, token));

/** @type {(text: string, token: string) => Promise<StudyView>} */
export const startStudy = (text, token) => fetchApi("studies", jsonPost({ text }, token));

/**
 * Asking again with the same key gives the same study.
 * @type {(game: string, options: Record<string, string>, key: string) => Promise<StudyView>}
 */
export const startSmallStudy = (game, options, key) => fetchApi("studies/small", jsonPost({ game, options }, key));

/** @type {(id: string, token: string) => Promise<StudyView>} */
export const getStudy = (id, token) => fetchApi(study(id), { headers: authHeaders(token) });

/** @type {(id: string, action: "cancel" | "resume", token: string) => Promise<StudyView>} */
export const controlStudy = (id, action, token) => fetchApi(`${study(id)}/${action}`, jsonPost({}, token));

/** @type {(id: string, token: string) => Promise<StudyHeading[]>} */
export const deleteStudy = (id, token) => fetchApi(study(id), { method: "DELETE", headers: authHeaders(token) });

/** @type {(id: string, name: string) => string} */
export const studyFile = (id, name) => `/api/${study(id)}/${name}`;
