// The item's form: more values, more fields, suggestions, and "Save and next" by keyboard.

const form = /** @type {HTMLFormElement} */ (document.getElementById("item-form"));
const moreFields = /** @type {HTMLSelectElement} */ (document.getElementById("more-fields"));

/** @param {Element} parent */
function controlsIn(parent) {
  const controls = parent.querySelectorAll("input:not([type=hidden]), select, textarea");
  return /** @type {HTMLInputElement[]} */ ([...controls]);
}

/** @param {Element} field */
function addRow(field) {
  const last = /** @type {Element} */ (field.querySelector(".item-row:last-child"));
  const row = /** @type {Element} */ (last.cloneNode(true));
  for (const control of controlsIn(row)) control.value = "";
  last.after(row);
  controlsIn(row)[0].focus();
}

/** @param {Element} row */
function removeRow(row) {
  const neighbour = row.previousElementSibling ?? row.nextElementSibling;
  if (!neighbour) return;
  const [control] = controlsIn(neighbour);
  row.remove();
  control.focus();
  // The editor then knows that there is something to save.
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

function listHiddenFields() {
  const options = [...form.querySelectorAll(".item-field[hidden]")].map(
    (field) => new Option(field.querySelector(".item-label")?.textContent ?? "", field.id),
  );
  moreFields.append(...options.sort((a, b) => a.text.localeCompare(b.text)));
}

/** @param {string} id */
function showField(id) {
  const field = document.getElementById(id);
  if (!field) return;
  // In the description, a field appears just above the menu from which it was chosen.
  if (field.hidden && field.closest(".item-description")) moreFields.parentElement?.before(field);
  field.hidden = false;
  [...moreFields.options].find((option) => option.value === id)?.remove();
}

function addChosenField() {
  const id = moreFields.value;
  showField(id);
  const field = document.getElementById(id);
  (field ? controlsIn(field)[0] : moreFields).focus();
}

/** @param {EventTarget | null} input */
async function suggest(input) {
  if (!(input instanceof HTMLInputElement) || !input.list) return;
  const { list, name: key, value: text } = input;
  // Leaving the page ends the request, and the form works without suggestions.
  const reply = fetch(`/item/suggestions?${new URLSearchParams({ key, text })}`);
  const texts = /** @type {string[]} */ (await reply.then((it) => it.json()).catch(() => []));
  // The answer to an earlier keystroke may arrive after that to a later one.
  if (input.value === text) list.replaceChildren(...texts.map((each) => new Option(each)));
}

form.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const [field, row] = [target.closest(".item-field"), target.closest(".item-row")];
  if (field && target.matches(".item-add")) addRow(field);
  if (row && target.matches(".item-remove")) removeRow(row);
  if (target.id === "add-field") addChosenField();
});
form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement) || target.name !== "accessRights") return;
  if (target.value === "embargoed") showField("field-available");
});
form.addEventListener("focusin", ({ target }) => suggest(target));
form.addEventListener("input", ({ target }) => suggest(target));
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.requestSubmit(document.getElementById("save-and-go-on"));
});

listHiddenFields();

// A browser puts the cursor before the title's first letter, where nobody wants to type.
const title = /** @type {HTMLInputElement} */ (form.querySelector("[name=title]"));
title.setSelectionRange(title.value.length, title.value.length);
