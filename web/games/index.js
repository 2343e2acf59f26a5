// Each game's page, under the name that the server uses for the game. Its folder also holds a style.css.

import { hexeract } from "./hexeract/index.js";
import { proximity } from "./proximity/index.js";
import { riskit } from "./riskit/index.js";
import { sparklies } from "./sparklies/index.js";
import { tictactoe } from "./tictactoe/index.js";
import { virus } from "./virus/index.js";

/** @type {Record<string, import("./page").GamePage>} */
export const pages = { sparklies, tictactoe, proximity, riskit, hexeract, virus };
