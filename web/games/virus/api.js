// The two routes that the board needs. The Virus app serves them, so their types are generated into its folder.

import { authHeaders, fetchApi, fetchPacket } from "../../api.js";
import { ownerKey } from "../../parts/owner.js";

/** @import { FilmChunk, ListedVirus, FilmRequest } from "../../apps/virus/messages.generated" */

/** @type {(wanted: FilmRequest) => Promise<import("../../api.js").Packet<FilmChunk>>} */
export const getFilmChunk = (wanted) => fetchPacket("virus/film", wanted);

/** Lists this browser's saved viruses, and then the ready-made ones. @type {() => Promise<ListedVirus[]>} */
export const listViruses = () => fetchApi("virus/saved", { headers: authHeaders(ownerKey()) });
