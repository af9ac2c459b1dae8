// On every page: keeps typing from being lost, and shows what other programs have changed.

const SECONDS_BETWEEN_CHECKS = 1;
/** Where the place of the focus is kept while the page is loaded again. */
const FOCUS = "oaigen-focus";

/** The forms with typing that is not saved. A form that was refused comes back with some. */
const unsaved = new Set(
  "unsaved" in document.body.dataset ? document.querySelectorAll("main form[method=post]") : [],
);
/** Whether anything was typed, ticked or chosen, even where leaving loses nothing of worth. */
let isInUse = unsaved.size > 0;
let isSubmitting = false;
let knownEdits = document.body.dataset.outsideEdits;

function hasUnsavedTyping() {
  return [...unsaved].some((form) => form.isConnected && !form.closest("[data-no-warning]"));
}

document.addEventListener("input", ({ target }) => {
  isInUse = true;
  isSubmitting = false;
  const { form } = /** @type {HTMLInputElement} */ (target);
  const isExempt = /** @type {Element} */ (target).closest("[data-no-warning]");
  if (form?.getAttribute("method") === "post" && !isExempt) unsaved.add(form);
});

// On the window, so that a script that sends the form by itself has had its turn.
window.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const form = /** @type {HTMLFormElement} */ (event.target);
  // Sending one form loses what was typed in another, so that still asks first.
  isSubmitting = unsaved.has(form);
});

window.addEventListener("beforeunload", (event) => {
  if (!isSubmitting && hasUnsavedTyping()) event.preventDefault();
});

function focusable() {
  const all = document.querySelectorAll("a[href], button, input, select, textarea, summary");
  return /** @type {HTMLElement[]} */ ([...all]).filter((it) => !it.closest("#last-change"));
}

/** What tells an element from its neighbours, also after the page has changed around it.
 * @param {Element} element */
function describe(element) {
  const attributes = ["id", "name", "href"].map((name) => element.getAttribute(name));
  const text = element.matches("button, summary") ? element.textContent : "";
  return JSON.stringify([element.tagName, ...attributes, text]);
}

function refresh() {
  const focused = /** @type {HTMLElement} */ (document.activeElement ?? document.body);
  const description = describe(focused);
  const place = focusable().filter((it) => describe(it) === description).indexOf(focused);
  sessionStorage.setItem(FOCUS, JSON.stringify({ description, place }));
  location.reload();
}

function restoreFocus() {
  const kept = sessionStorage.getItem(FOCUS);
  if (!kept) return;
  sessionStorage.removeItem(FOCUS);
  const { description, place } = JSON.parse(kept);
  document.querySelector("[autofocus]")?.removeAttribute("autofocus");
  focusable().filter((it) => describe(it) === description)[place]?.focus({ preventScroll: true });
}

/** @param {string} id @param {boolean} isShown */
function showAlert(id, isShown) {
  document.getElementById(id)?.toggleAttribute("hidden", !isShown);
}

async function checkForOutsideEdits() {
  const response = await fetch("/outside-edits").catch(() => null);
  showAlert("editor-stopped", !response?.ok);
  if (!response?.ok) return;
  const edits = await response.text();
  if (edits === knownEdits) return;
  knownEdits = edits;
  if (isInUse) showAlert("changed-outside", true);
  else if (!document.querySelector("[data-no-refresh]")) refresh();
}

restoreFocus();
setInterval(() => {
  if (!document.hidden && !isSubmitting) checkForOutsideEdits();
}, SECONDS_BETWEEN_CHECKS * 1000);
