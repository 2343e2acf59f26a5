// The routes of the designer and the championships.

import { authHeaders, fetchApi, jsonPost } from "../../api.js";
import { ownerKey } from "../../parts/owner.js";

/** @import { Appraisal, Championship, Design, ChampionshipRequest, ChampionshipSummary, DesignerConfig, ListedVirus } from "./messages.generated" */

/** @type {(message?: unknown) => RequestInit} */
const deleting = (message = {}) => ({ ...jsonPost(message, ownerKey()), method: "DELETE" });
const owned = () => ({ headers: authHeaders(ownerKey()) });

/** @type {() => Promise<DesignerConfig>} */
export const getConfig = () => fetchApi("virus/kit");

/** @type {(design: Design) => Promise<Appraisal>} */
export const appraise = (design) => fetchApi("virus/check", jsonPost(design));

/**
 * Reads a link or a file. A virus with no name takes that of its file.
 * @type {(file: string | File) => Promise<Design>}
 */
export function readVirus(file) {
  const name = file instanceof File ? file.name.replace(/(\.virus)?(\.txt)?$/i, "") : "";
  return fetchApi(`virus/read?${new URLSearchParams({ name })}`, { method: "POST", body: file });
}

/** @type {(design: Design) => Promise<ListedVirus[]>} */
export const saveVirus = (design) => fetchApi("virus/saved", jsonPost(design, ownerKey()));

/** @type {(name: string) => Promise<ListedVirus[]>} */
export const deleteVirus = (name) => fetchApi("virus/saved", deleting({ name }));

/** @type {() => Promise<ChampionshipSummary[]>} */
export const listChampionships = () => fetchApi("virus/championships", owned());

/** @type {(entries: ChampionshipRequest) => Promise<ChampionshipSummary>} */
export const holdChampionship = (entries) => fetchApi("virus/championships", jsonPost(entries, ownerKey()));

/** @type {(id: string) => Promise<Championship>} */
export const getChampionship = (id) => fetchApi(`virus/championships/${encodeURIComponent(id)}`);

/** @type {(id: string) => Promise<ChampionshipSummary[]>} */
export const deleteChampionship = (id) => fetchApi(`virus/championships/${encodeURIComponent(id)}`, deleting());
