// Works the Item screen's panel without leaving the page, so that typing in the form beside it stays.

import { isUploading } from "./upload.js";

const TYPED = ["label", "alt", "transcript", "position"];

const panel = /** @type {HTMLElement} */ (document.querySelector(".pages-panel"));
// Screen readers announce changes only in an element that stays in the page.
const announcer = Object.assign(document.createElement("p"), { className: "visually-hidden", role: "status" });
panel.after(announcer);

/** @param {string} name */
function field(name) {
  return /** @type {HTMLInputElement | null} */ (panel.querySelector(`[name="${name}"]`));
}

/** The names of the fields in which something was typed. */
function changedFields() {
  return TYPED.filter((name) => field(name)?.value !== field(name)?.defaultValue);
}

/** Asks what a build will make of each file that is shown. */
function inspectFiles() {
  panel.querySelectorAll("[data-inspect]").forEach(async (place) => {
    // Leaving the page ends the request, which is no error.
    const response = fetch(place.getAttribute("data-inspect") ?? "");
    place.innerHTML = await response.then((it) => (it.ok ? it.text() : "")).catch(() => "");
  });
}

/**
 * Shows the new panel, with the same parts open and the same control focused.
 * @param {Element} answer
 */
function replacePanel(answer) {
  const focused = panel.contains(document.activeElement) && document.activeElement;
  for (const open of panel.querySelectorAll("details[open]")) answer.querySelector(`#${open.id}`)?.setAttribute("open", "");
  panel.replaceChildren(...answer.childNodes);
  panel.removeAttribute("data-no-refresh");
  if (focused) {
    const places = [`[id="${focused.id}"]:enabled`, "#pages-go", "#pages-add"].map((it) => panel.querySelector(it));
    /** @type {HTMLElement | undefined} */ (places.find(Boolean))?.focus();
  }
  const address = new URL(location.href);
  address.searchParams.set("page", field("page")?.value ?? "1");
  history.replaceState(null, "", address);
  announcer.textContent = panel.querySelector(".pages-saved, #pages-go :checked")?.textContent ?? "";
  inspectFiles();
}

/**
 * Sends the panel's form. Returns whether all went well.
 * @param {Record<string, string>} button What was pressed.
 */
async function send(button = {}) {
  const form = panel.querySelector("form");
  if (!form || panel.ariaBusy || isUploading(panel)) return false;
  const data = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  const body = new URLSearchParams({ ...data, ...button });
  const changed = changedFields();
  for (const name of TYPED) if (!changed.includes(name)) body.delete(name);

  panel.ariaBusy = "true";
  const request =
    button.turn && changed.length === 0
      ? fetch(`/item/pages?${new URLSearchParams({ path: data.path, page: button.turn })}`)
      : fetch("/item/pages", { method: "POST", body });
  const response = await request.catch(() => null);
  const html = (await response?.text().catch(() => "")) ?? "";
  panel.ariaBusy = null;

  // Typing may have gone on while the answer was on its way.
  const typed = changedFields().map((name) => ({ name, text: field(name)?.value ?? "" }));
  const answer = new DOMParser().parseFromString(html, "text/html").querySelector(".pages-panel");
  const isDone = answer !== null && response?.ok === true;
  const message = () => /** @type {HTMLElement} */ (panel.querySelector(".pages-answer"));
  if (answer?.querySelector("form")) replacePanel(answer);
  else message().textContent = panel.dataset.failed ?? "";
  for (const { name, text } of typed) {
    const isUnsaved = !isDone || (text !== body.get(name) && field("name")?.value === data.name);
    if (isUnsaved) Object.assign(field(name) ?? {}, { value: text });
  }
  panel.toggleAttribute("data-no-refresh", changedFields().length > 0);
  if (!isDone) message().focus();
  if (isDone && panel.querySelector(".pages-saved")) passOnVersion(data.pages_version);
  return isDone;
}

/**
 * The item's form may be saved over the panel's own change, but not over anyone else's.
 * @param {string} old
 */
function passOnVersion(old) {
  const version = /** @type {HTMLInputElement | null} */ (document.querySelector('input[name="version"]'));
  if (version?.value === old) version.value = field("pages_version")?.value ?? old;
}

panel.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  send(button?.name ? { [button.name]: button.value } : {});
});

panel.addEventListener("input", () => panel.toggleAttribute("data-no-refresh", changedFields().length > 0));

panel.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement)) return;
  if (target.id === "pages-go") {
    send({ turn: target.value });
  } else {
    panel.querySelector(".pages-scan img")?.setAttribute("src", target.value);
    panel.querySelector(".pages-scan a")?.setAttribute("href", target.value);
  }
});

// Scans that are dropped anywhere on the panel become its last pages.
panel.addEventListener("drop", ({ target, dataTransfer }) => {
  if (!dataTransfer?.types.includes("Files") || /** @type {Element} */ (target).closest("drop-zone")) return;
  panel.querySelector("drop-zone")?.dispatchEvent(new DragEvent("drop", { dataTransfer }));
});

// Saving the item also saves what was typed in the panel.
addEventListener(
  "submit",
  async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (panel.contains(form) || (changedFields().length === 0 && !panel.ariaBusy)) return;
    event.preventDefault();
    event.stopPropagation();
    while (panel.ariaBusy) await new Promise((resolve) => setTimeout(resolve, 50));
    if (await send()) form.requestSubmit(event.submitter);
  },
  { capture: true },
);

addEventListener("beforeunload", (event) => changedFields().length > 0 && event.preventDefault());

inspectFiles();
