// The routes of the designer and the championships.

import { ownerKey } from "../../games/virus/api.js";
import { authHeaders, fetchApi, jsonPost, jsonQuery } from "../../http.js";

/** @import { Appraisal, Championship, Design, ChampionshipRequest, ChampionshipSummary, DesignerConfig, ListedVirus } from "./messages.generated" */

/** @type {(message?: unknown) => Promise<RequestInit>} */
const deleting = async (message = {}) => ({ ...jsonPost(message, await ownerKey()), method: "DELETE" });
const owned = async () => ({ headers: authHeaders(await ownerKey()) });

/** @type {() => Promise<DesignerConfig>} */
export const getConfig = () => fetchApi("virus/kit");

/** @type {(design: Design) => Promise<Appraisal>} */
export const appraise = (design) => fetchApi("virus/check", jsonQuery(design));

/**
 * Reads a link or a file. A virus with no name takes that of its file.
 * @type {(file: string | File) => Promise<Design>}
 */
export function readVirus(file) {
  const name = file instanceof File ? file.name.replace(/(\.virus)?(\.txt)?$/i, "") : "";
  return fetchApi(`virus/read?${new URLSearchParams({ name })}`, { method: "POST", body: file, effect: "query" });
}

/** @type {(design: Design) => Promise<ListedVirus[]>} */
export const saveVirus = async (design) => fetchApi("virus/saved", jsonPost(design, await ownerKey()));

/** @type {(name: string) => Promise<ListedVirus[]>} */
export const deleteVirus = async (name) => fetchApi("virus/saved", await deleting({ name }));

/** @type {() => Promise<ChampionshipSummary[]>} */
export const listChampionships = async () => fetchApi("virus/championships", await owned());

/** @type {(entries: ChampionshipRequest) => Promise<ChampionshipSummary>} */
export const holdChampionship = async (entries) => fetchApi("virus/championships", jsonPost(entries, await ownerKey()));

/** @type {(id: string) => Promise<Championship>} */
export const getChampionship = (id) => fetchApi(`virus/championships/${encodeURIComponent(id)}`);

/** @type {(id: string) => Promise<ChampionshipSummary[]>} */
export const deleteChampionship = async (id) =>
  fetchApi(`virus/championships/${encodeURIComponent(id)}`, await deleting());
