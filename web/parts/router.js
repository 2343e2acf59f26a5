// Moving between screens without loading the page again.

import { useEffect, useState } from "../vendor/hooks.js";
import { useListener } from "./listening.js";

/**
 * @param {string} address
 * @param {{ replace?: boolean }} [how]
 */
export function navigate(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
  scrollTo(0, 0);
}

/**
 * Goes to the address that `work` gives, if any, unless the person has gone elsewhere while waiting for it.
 * @param {() => Promise<string | undefined>} work
 * @param {{ replace?: boolean }} [how]
 */
export async function navigateAfter(work, how) {
  const screen = document.querySelector("main");
  const address = await work();
  if (address && screen?.isConnected) navigate(address, how);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const isPlainClick = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || event.defaultPrevented);
  if (link && isPlainClick && link.origin === location.origin && !link.download && !link.target) {
    event.preventDefault();
    navigate(link.href);
  }
}

/** The page's address, kept up to date. */
export function useAddress() {
  const [address, setAddress] = useState(() => new URL(location.href));
  useListener(window, "popstate", () => setAddress(new URL(location.href)));
  useListener(window, "click", followLink);
  return address;
}

const tab = { title: "", waiting: 0 };

/** @param {Partial<typeof tab>} change */
function retitle(change) {
  const { title, waiting } = Object.assign(tab, change);
  document.title = `${waiting > 0 ? `(${waiting}) ` : ""}${title && `${title} · `}Quadrille`;
}

/** @param {string} title */
export function useTitle(title) {
  useEffect(() => retitle({ title }), [title]);
}

/** Prefixes the title with the number of other games that are waiting for this user's move. @param {number} waiting */
export function useTitleCount(waiting) {
  useEffect(() => retitle({ waiting }), [waiting]);
}
