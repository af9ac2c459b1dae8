// On every page: keeps typing from being lost, and shows what other programs have changed.

const SECONDS_BETWEEN_CHECKS = 1;
/** Where the place of the focus is kept while the page is loaded again. */
const FOCUS = "oaigen-focus";

/** A form that was refused comes back with typing that is not saved. */
const isRefused = "unsaved" in document.body.dataset;
/** @type {Set<HTMLFormElement>} */
const typedIn = new Set();
/** Whether anything was typed, ticked or chosen, even where leaving loses nothing of worth. */
let isInUse = isRefused;
/** @type {HTMLFormElement | null} */
let beingSent = null;
/** The count of outside edits that the page has dealt with, and the count at the last check. */
let knownEdits = document.body.dataset.outsideEdits;
let lastEdits = knownEdits;
let hasLastCheckFailed = false;

/** @param {HTMLFormElement | null | undefined} form */
function isPost(form) {
  return form?.getAttribute("method") === "post";
}

document.addEventListener("input", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  isInUse = true;
  beingSent = null;
  const isExempt = [field, field.form].some((it) => it?.closest("[data-no-warning]"));
  if (field.form && isPost(field.form) && !isExempt) typedIn.add(field.form);
});

// On the window, so that a script that sends the form by itself has had its turn.
window.addEventListener("submit", (event) => {
  if (!event.defaultPrevented) beingSent = /** @type {HTMLFormElement} */ (event.target);
});

window.addEventListener("beforeunload", (event) => {
  // Sending one form loses what was typed in another, so that asks first too.
  const losesTyping = [...typedIn].some((form) => form.isConnected && form !== beingSent);
  if (losesTyping || (isRefused && !isPost(beingSent))) {
    event.preventDefault();
    // The person may choose to stay.
    beingSent = null;
  }
});

// The Back button can bring the page back as it was left.
window.addEventListener("pageshow", () => (beingSent = null));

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
  focusable().filter((it) => describe(it) === description)[place]?.focus({ preventScroll: true });
}

/** @param {string} id @param {boolean} isShown */
function showAlert(id, isShown) {
  document.getElementById(id)?.toggleAttribute("hidden", !isShown);
}

async function checkForOutsideEdits() {
  const edits = await fetch("/outside-edits").then((it) => (it.ok ? it.text() : null)).catch(() => null);
  // Firefox ends a request when the page is left, so one failure does not mean that the editor has stopped.
  showAlert("editor-stopped", edits === null && hasLastCheckFailed);
  hasLastCheckFailed = edits === null;
  if (edits === null) return;
  // While many files are being copied, the page waits for the last of them.
  const haveSettled = edits === lastEdits;
  lastEdits = edits;
  if (edits === knownEdits || !haveSettled || beingSent) return;
  knownEdits = edits;
  if (isInUse) showAlert("changed-outside", true);
  else if (!document.querySelector("[data-no-refresh]")) refresh();
}

restoreFocus();
setInterval(() => {
  if (!document.hidden) checkForOutsideEdits();
}, SECONDS_BETWEEN_CHECKS * 1000);
