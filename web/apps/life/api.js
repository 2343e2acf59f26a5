// Life's routes, other than the studio's socket.

import { fetchApi, fetchPacket } from "../../http.js";

/** @import { Packet } from "../../http.js" */
/** @import { GeneticsRun, GeneticsRequest, Heredity, Catalogue, LineRun, LineRequest } from "./messages.generated" */

/** @type {() => Promise<Catalogue>} */
export const getConfig = () => fetchApi("life/kit");

/** @type {(wanted: LineRequest) => Promise<Packet<LineRun>>} */
export const runLine = (wanted) => fetchPacket("life/line", wanted);

/** @type {(wanted: GeneticsRequest) => Promise<Packet<GeneticsRun>>} */
export const runGenetics = (wanted) => fetchPacket("life/genetics", wanted);

/** @type {(file: string | Blob) => Promise<Heredity>} */
export const readTable = (file) => fetchApi("life/genetics/read", { method: "POST", body: file, effect: "query" });
