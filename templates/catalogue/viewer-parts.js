// What the pages of an album and the full screen have in common.

/** How many pixels a finger must travel sideways to turn a page. */
const LEAST_SWIPE = 50;

/**
 * An element that the templates are known to have.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} within
 * @param {string} selector
 */
export const part = (within, selector) => /** @type {T} */ (within.querySelector(selector));

/**
 * A button with `disabled` would drop the focus of someone who has just pressed it.
 * @param {Element} button
 * @param {boolean} isUsable
 */
export const setUsable = (button, isUsable) => button.setAttribute("aria-disabled", `${!isUsable}`);

/**
 * Whether a key is pressed as part of one of the browser's own shortcuts.
 * @param {KeyboardEvent} event
 */
export const isShortcut = (event) => event.altKey || event.ctrlKey || event.metaKey;

/**
 * Calls `act` when one finger has gone sideways: with 1 for the left, and -1 for the right.
 * @param {HTMLElement} element
 * @param {(side: number) => void} act
 */
export function onSwipe(element, act) {
  /** @type {PointerEvent | undefined} */
  let start;
  element.addEventListener("pointerdown", (event) => {
    start = event.isPrimary && event.pointerType === "touch" ? event : undefined;
  });
  element.addEventListener("pointerup", (end) => {
    if (!start) return;
    const [across, down] = [start.clientX - end.clientX, start.clientY - end.clientY];
    if (Math.abs(across) > Math.max(LEAST_SWIPE, Math.abs(down))) act(Math.sign(across));
  });
}
