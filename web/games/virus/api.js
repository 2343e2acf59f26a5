// The two routes that the board needs. The Virus app serves them, so their types are generated into its folder.

import { authHeaders, fetchApi, fetchPacket, jsonQuery } from "../../http.js";
import { keyOf, keysOf } from "../../parts/owner.js";

/** @import { FilmChunk, ListedVirus, FilmRequest } from "../../apps/virus/messages.generated" */

/** @type {Set<string>} */
const merged = new Set();

/** The key of the person's viruses and championships. What they have under any other key is first moved to it. */
export async function ownerKey() {
  const key = keyOf("owner");
  for (const other of keysOf("owner").filter((other) => other !== key && !merged.has(key + other))) {
    await fetchApi("virus/keys", jsonQuery({ key: other }, key));
    merged.add(key + other);
  }
  return key;
}

/** @type {(wanted: FilmRequest) => Promise<import("../../http.js").Packet<FilmChunk>>} */
export const getFilmChunk = (wanted) => fetchPacket("virus/film", wanted);

/** Lists this browser's saved viruses, and then the ready-made ones. @type {() => Promise<ListedVirus[]>} */
export const listViruses = async () => fetchApi("virus/saved", { headers: authHeaders(await ownerKey()) });
