import { readStored, writeStored } from "../../parts/storage.js";
import { english } from "./words/english.js";
import { russian } from "./words/russian.js";

let chosen = readStored("calculator.language", navigator.language.startsWith("ru") ? "ru" : "en");

export const language = () => chosen;
export const words = () => (chosen === "ru" ? russian : english);

export function switchLanguage() {
  chosen = chosen === "ru" ? "en" : "ru";
  writeStored("calculator.language", chosen);
}
