import { readStored, writeStored } from "../../parts/storage.js";
import { english } from "./words/english.js";
import { russian } from "./words/russian.js";

/** @type {string | undefined} */
let chosen;

export function language() {
  chosen ??= readStored("calculator.language", navigator.language.startsWith("ru") ? "ru" : "en");
  return chosen;
}

export const words = () => (language() === "ru" ? russian : english);

/** Whether a message is in the chosen language. @param {string} message */
export const isInLanguage = (message) => /\p{Script=Cyrillic}/u.test(message) === (language() === "ru");

export function switchLanguage() {
  chosen = language() === "ru" ? "en" : "ru";
  writeStored("calculator.language", chosen);
}
