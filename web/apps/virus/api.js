// The routes of the designer and the championships.

import { ask, bearing, posting } from "../../api.js";
import { ownerKey } from "../../parts/owner.js";

/** @import { Appraisal, Championship, Design, Entries, Held, Kit, Specimen } from "./messages.generated" */

/** @type {(message?: unknown) => RequestInit} */
const deleting = (message = {}) => ({ ...posting(message, ownerKey()), method: "DELETE" });
const owned = () => ({ headers: bearing(ownerKey()) });

/** @type {() => Promise<Kit>} */
export const getKit = () => ask("virus/kit");

/** @type {(design: Design) => Promise<Appraisal>} */
export const appraise = (design) => ask("virus/check", posting(design));

/** @type {(file: string | Blob) => Promise<Design>} */
export const readVirus = (file) => ask("virus/read", { method: "POST", body: file });

/** @type {(design: Design) => Promise<Specimen[]>} */
export const saveVirus = (design) => ask("virus/saved", posting(design, ownerKey()));

/** @type {(name: string) => Promise<Specimen[]>} */
export const deleteVirus = (name) => ask("virus/saved", deleting({ name }));

/** @type {() => Promise<Held[]>} */
export const listChampionships = () => ask("virus/championships", owned());

/** @type {(entries: Entries) => Promise<Held>} */
export const holdChampionship = (entries) => ask("virus/championships", posting(entries, ownerKey()));

/** @type {(id: string) => Promise<Championship>} */
export const getChampionship = (id) => ask(`virus/championships/${encodeURIComponent(id)}`);

/** @type {(id: string) => Promise<Held[]>} */
export const deleteChampionship = (id) => ask(`virus/championships/${encodeURIComponent(id)}`, deleting());
