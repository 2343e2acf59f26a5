// Life's routes, other than the studio's socket.

import { ask, askForPacket } from "../../api.js";

/** @import { Packet } from "../../api.js" */
/** @import { GeneticsRun, GeneticsWanted, Heredity, Kit, LineRun, LineWanted } from "./messages.generated" */

/** @type {() => Promise<Kit>} */
export const getKit = () => ask("life/kit");

/** @type {(wanted: LineWanted) => Promise<Packet<LineRun>>} */
export const runLine = (wanted) => askForPacket("life/line", wanted);

/** @type {(wanted: GeneticsWanted) => Promise<Packet<GeneticsRun>>} */
export const runGenetics = (wanted) => askForPacket("life/genetics", wanted);

/** @type {(file: string | Blob) => Promise<Heredity>} */
export const readTable = (file) => ask("life/genetics/read", { method: "POST", body: file });
