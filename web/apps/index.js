// What the app has besides games.

import { calculator } from "./calculator/index.js";
import { life } from "./life/index.js";

/** @type {import("./page").AppPage[]} */
export const apps = [life, calculator];
