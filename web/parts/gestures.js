// One gesture is one action, on every screen.
//
// A press is a repeat if it is in the same place as the last, or of the same key, and comes before the person can have
// seen what the last one did. No screen is told of it. So the second half of a double click cannot act again, nor hit
// whatever has appeared under the pointer. A control that is meant to be pressed again and again has `data-repeats`.

import { waiting } from "./waiting.js";

/** Counted from the last press, or from its answer. A double click's halves are 100 to 200 ms apart. */
const REPEAT_MILLISECONDS = 350;
const SAME_PLACE_PIXELS = { mouse: 8, finger: 30 };
const CONTROLS = "button, a, summary, label, input, .board";
/** A double click selects a word in these, and a key is meant to repeat. */
const FIELDS = "textarea, .editor, select, input:not([type=checkbox], [type=radio], [type=file])";

/** The last press that was let through. @type {{ time: number, key?: string, pointer?: PointerEvent, cell?: string }} */
let last = { time: -Infinity };
/** Whether the pointer's latest press is a repeat, so that the rest of its events must be dropped too. */
let isDroppingPointer = false;
/** The same for a key. Space presses a button as it is lifted. */
let isDroppingKey = false;
/** @type {string | undefined} */
let hoveredCell;
/** @type {WeakSet<Event>} */
const repeatedKeys = new WeakSet();

/** @type {(event: Event, selector: string) => Element | null} */
const within = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @param {Event} event */
const cellOf = (event) => within(event, "[data-cell]")?.getAttribute("data-cell") ?? undefined;

/** @param {Event} event */
const isTooSoon = ({ timeStamp }) =>
  waiting.changes > 0 || timeStamp - Math.max(last.time, waiting.answeredAt) < REPEAT_MILLISECONDS;

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function isSamePlace(event) {
  const { pointer, cell } = last;
  if (pointer?.button !== event.button) return false;
  const [before, now] = [within(pointer, "button, a"), within(event, "button, a")];
  if (now && now === before) return true;
  // On a small board or keypad, two quick taps may well be meant for neighbours.
  const areNeighbours = cell ? cellOf(event) && cell !== cellOf(event) : before?.parentElement?.contains(now);
  const isPrecise = event.pointerType === "mouse" || areNeighbours;
  const distance = Math.hypot(event.clientX - pointer.clientX, event.clientY - pointer.clientY);
  return distance <= SAME_PLACE_PIXELS[isPrecise ? "mouse" : "finger"];
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  if (!event.isPrimary) return;
  const mayRepeat = last.pointer && within(last.pointer, "[data-repeats]") && within(event, "[data-repeats]");
  isDroppingPointer = isTooSoon(event) && isSamePlace(event) && !mayRepeat;
  if (isDroppingPointer) return drop(event);
  // A press on a dialog's backdrop closes it, and is aimed at the dialog.
  const acts = (within(event, CONTROLS) || event.target instanceof HTMLDialogElement) && !within(event, FIELDS);
  last = { time: event.timeStamp, pointer: acts ? event : undefined, cell: cellOf(event) };
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  isDroppingPointer = false;
  const isRepeat = event.repeat || (event.key === last.key && isTooSoon(event));
  if (isRepeat) repeatedKeys.add(event);
  else last = { time: event.timeStamp, key: event.key };
  const presses =
    event.key === "Enter" ? !within(event, "textarea, .editor") : event.key === " " && !within(event, FIELDS);
  // Space scrolls the page while nothing has the focus.
  const scrolls = event.key === " " && event.target === document.body;
  const isDropped = isRepeat && presses && !scrolls && !within(event, "[data-repeats]");
  if (isDropped) drop(event);
  if (!event.repeat) isDroppingKey = isDropped;
}

/** A key may act on the cell under the mouse, so on another cell it is a new gesture. @param {Event} event */
function onPointerOver(event) {
  if (last.key && cellOf(event) !== hoveredCell) last = { time: -Infinity };
  hoveredCell = cellOf(event);
}

/** Whether a key is being held, or was pressed twice in a moment. @param {KeyboardEvent} event */
export const isRepeatedKey = (event) => repeatedKeys.has(event);

export function dropRepeatedPresses() {
  const first = { capture: true };
  addEventListener("pointerdown", onPointerDown, first);
  addEventListener("pointerover", onPointerOver, first);
  addEventListener("keydown", onKeyDown, first);
  addEventListener("keyup", (event) => isDroppingKey && drop(event), first);
  for (const type of ["mousedown", "pointerup", "mouseup", "click", "dblclick"]) {
    addEventListener(
      type,
      (event) => {
        if (isDroppingPointer) drop(event);
        else if (type === "pointerup" && last.pointer) last.time = event.timeStamp;
      },
      first,
    );
  }
  // A dialog closes itself at a press on its backdrop, before any listener hears of that press.
  addEventListener("cancel", (event) => isDroppingPointer && drop(event), first);
}
