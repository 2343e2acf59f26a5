// The words around every screen. They follow the page's language, which a screen in another language sets.

import { useRedraw } from "../parts/hooks.js";
import { useLayoutEffect } from "../vendor/hooks.js";

const ENGLISH = {
  /** The menu's entries, by their English labels. */
  menu: /** @type {Record<string, string>} */ ({}),
  waitingForYou: "waiting for you",
  notices: "Connection",
  waiting: "Waiting for the server…",
  offline: "You are offline. Waiting for the connection…",
  unsaved: (/** @type {string} */ why) => `Your latest changes are not saved yet: ${why}. This page keeps trying.`,
};

/** @typedef {typeof ENGLISH} Words */

/** @type {Words} */
const RUSSIAN = {
  menu: {
    Play: "Играть",
    Library: "Библиотека",
    Workshop: "Мастерская",
    Online: "По сети",
    "My games": "Мои игры",
    Life: "Жизнь",
    Calculator: "Калькулятор",
    Load: "Открыть",
    Lab: "Опыты",
  },
  waitingForYou: "ждут вас",
  notices: "Связь",
  waiting: "Ждём ответа сервера…",
  offline: "Нет сети. Ждём подключения…",
  unsaved: () => "Последние изменения ещё не сохранены. Страница пробует снова.",
};

export function useWords() {
  const redraw = useRedraw();
  useLayoutEffect(() => {
    const observer = new MutationObserver(redraw);
    observer.observe(document.documentElement, { attributeFilter: ["lang"] });
    return () => observer.disconnect();
  }, []);
  return document.documentElement.lang === "ru" ? RUSSIAN : ENGLISH;
}
