import { Championships } from "./championships.js";
import { Designer } from "./designer.js";

/** @type {import("../page").GameApp} */
export const virus = {
  name: "virus",
  game: "virus",
  screens: { designer: Designer, championships: Championships },
  opens: { what: "a virus", path: "/designer" },
};
