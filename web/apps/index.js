// Every app. An app may import a game's modules, but a game never imports an app's.

import { calculator } from "./calculator/index.js";
import { hexeractLog } from "./hexeract-log/index.js";
import { life } from "./life/index.js";
import { virus } from "./virus/index.js";
import { workshop } from "./workshop/index.js";

/** The apps that have their own menu entry and card on the home page. @type {import("./page").AppPage[]} */
export const apps = [life, calculator, workshop];

/** The apps that add screens to a game. @type {import("./page").GameApp[]} */
export const gameApps = [hexeractLog, virus];

/** The app whose addresses start with `/prefix`. @type {(prefix: string) => import("./page").App | undefined} */
export const appAt = (prefix) =>
  apps.find(({ name }) => name === prefix) ?? gameApps.find(({ game }) => game === prefix);
