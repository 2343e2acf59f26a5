// Each game's drawing, under the name that the server knows it by. Its folder also holds a style.css.

import { sparklies } from "./sparklies/index.js";

/** @type {Record<string, import("./page").GamePage>} */
export const pages = { sparklies };
