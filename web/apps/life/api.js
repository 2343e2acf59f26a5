// Life's routes, other than the studio's socket.

import { fetchApi, fetchPacket } from "../../api.js";

/** @import { Packet } from "../../api.js" */
/** @import { GeneticsRun, GeneticsWanted, Heredity, Kit, LineRun, LineWanted } from "./messages.generated" */

/** @type {() => Promise<Kit>} */
export const getConfig = () => fetchApi("life/kit");

/** @type {(wanted: LineWanted) => Promise<Packet<LineRun>>} */
export const runLine = (wanted) => fetchPacket("life/line", wanted);

/** @type {(wanted: GeneticsWanted) => Promise<Packet<GeneticsRun>>} */
export const runGenetics = (wanted) => fetchPacket("life/genetics", wanted);

/** @type {(file: string | Blob) => Promise<Heredity>} */
export const readTable = (file) => fetchApi("life/genetics/read", { method: "POST", body: file });
