// What the app has besides games.

import { life } from "./life/index.js";

/** @type {import("./page").AppPage[]} */
export const apps = [life];
