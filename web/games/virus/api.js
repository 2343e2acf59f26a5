// The two routes that the board needs. The Virus app serves them, so their types are generated into its folder.

import { ask, askForPacket, bearing } from "../../api.js";
import { ownerKey } from "../../parts/owner.js";

/** @import { Reel, Specimen, Wanted } from "../../apps/virus/messages.generated" */

/** @type {(wanted: Wanted) => Promise<import("../../api.js").Packet<Reel>>} */
export const getReel = (wanted) => askForPacket("virus/film", wanted);

/** Lists this browser's saved viruses, and then the ready-made ones. @type {() => Promise<Specimen[]>} */
export const listViruses = () => ask("virus/saved", { headers: bearing(ownerKey()) });
