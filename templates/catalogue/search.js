// Shows the results of the query in the page's address, so that they can be linked to.
// For index 3.

import { forgetFiles, isOutdated, loadIndex } from "./find-files.js";
import { Reader } from "./find-words.js";
import { find } from "./find.js";
import { showCard } from "./search-card.js";
import { FILTERS, SORTS, chosenValues, controls, labelsOf, respellFilters } from "./search-controls.js";
import { changed, element, fill, language, make } from "./search-html.js";

const RESULTS_A_PAGE = 12;

const query = readQuery();
const pageTitle = document.title;
const [status, results, pager] = ["#status", "#results", "#pager"].map(element);
const input = /** @type {HTMLInputElement} */ (
  element("main input[name=q]") ?? element("input[name=q]")
);

/** @returns {import("./find.js").Query} */
function readQuery() {
  const address = new URLSearchParams(location.search);
  const text = address.get("q")?.trim() ?? "";
  const filters = [...address].filter(([name, value]) => value && FILTERS.includes(name));
  const sort = SORTS.find((sort) => sort === address.get("sort")) ?? "best";
  return { text, filters, sort: sort === "best" && !text ? "title" : sort };
}

/**
 * @param {import("./find.js").Answer} answer
 * @param {Record<string, string>} words
 */
function summary({ documentIds, complete }, words) {
  if (!documentIds.length) return status.dataset.nothing ?? "";
  const forms = JSON.parse(status.dataset.forms ?? "{}");
  const form = forms[new Intl.PluralRules(language).select(complete)] ?? forms.other;
  const counts = [complete ? fill(form, { n: complete }) : words.none_complete];
  if (documentIds.length > complete)
    counts.push(fill(words.partial_count, { n: documentIds.length - complete }));
  return counts.join(" · ");
}

/**
 * @param {number} page
 * @param {number} last
 */
function showPager(page, last) {
  pager.hidden = last < 2;
  element("#pager span").textContent = `${page} / ${last}`;
  for (const link of pager.querySelectorAll("a")) {
    const target = link.rel === "next" ? page + 1 : page - 1;
    link.href = changed((address) => address.set("page", String(target)));
    link.hidden = target < 1 || target > last;
  }
}

/**
 * Offers the same search without its filters, if only they keep it from a better answer.
 * @param {import("./find-files.js").Index} index
 * @param {import("./find.js").Answer} answer
 */
async function offerWithoutFilters(index, answer) {
  if (answer.complete || !query.filters.length) return undefined;
  const { documentIds, complete } = await find(index, { ...query, filters: [] }, language);
  if (!complete && (answer.documentIds.length || !documentIds.length)) return undefined;
  const href = changed((address) => FILTERS.forEach((name) => address.delete(name)));
  return make("a", { href, className: "near" }, [index.words.without_filters]);
}

/** @param {import("./find-files.js").Index} index */
async function search(index) {
  respellFilters(index, query);
  const [answer, labels] = await Promise.all([
    find(index, query, language),
    labelsOf(index, query),
  ]);
  const { documentIds, complete, terms } = answer;
  const last = Math.ceil(documentIds.length / RESULTS_A_PAGE);
  const wanted = parseInt(new URLSearchParams(location.search).get("page") ?? "") || 1;
  const page = Math.max(1, Math.min(wanted, last));
  const first = (page - 1) * RESULTS_A_PAGE;
  const [reader, untitled] = [new Reader(index.rules), results.dataset.untitled ?? ""];
  const shown = documentIds.slice(first, first + RESULTS_A_PAGE);
  const cards = await Promise.all(
    shown.map((documentId) => showCard(index, reader, documentId, terms, untitled)),
  );
  if (complete < first + shown.length) {
    const heading = make("li", { className: "partial" }, [make("h2", {}, [index.words.partial])]);
    cards.splice(Math.max(0, complete - first), 0, heading);
  }

  const offer = await offerWithoutFilters(index, answer);

  document.title = [query.text, ...labels, pageTitle].filter(Boolean).join(" · ");
  removeControls();
  status.before(chosenValues(index, query, labels));
  const isFilteredOut = !documentIds.length && (offer || !query.text);
  status.textContent = isFilteredOut ? index.words.filtered_out : summary(answer, index.words);
  if (offer) status.append(" ", offer);
  for (const { typed, near } of terms) {
    if (near)
      status.append(
        make("span", { className: "near" }, [" ", fill(index.words.near, { typed, near })]),
      );
  }
  const counted = complete ? documentIds.slice(0, complete) : documentIds;
  if (documentIds.length > 1)
    status.after(controls(index, query, counted, status.dataset, refresh));
  results.replaceChildren(...cards);
  showPager(page, last);
}

function removeControls() {
  document.querySelectorAll("main :is(.chosen, .controls)").forEach((part) => part.remove());
}

/** Fills the page from the files that the site has now. */
async function show() {
  status.textContent = status.dataset.busy ?? "";
  results.setAttribute("aria-busy", "true");
  forgetFiles();
  try {
    const index = await loadIndex();
    if (query.text || query.filters.length) {
      await search(index).catch(async (error) => {
        // The site may have been published again while this search was fetching its files.
        if (!(await isOutdated(index))) throw error;
        await show();
      });
    } else {
      status.textContent = index.words.prompt;
    }
  } catch (error) {
    removeControls();
    results.replaceChildren();
    pager.hidden = true;
    status.textContent = status.dataset.failed ?? "";
    console.error(error);
  }
  results.setAttribute("aria-busy", "false");
}

/** @param {string} filter The one that the reader was opening. */
async function refresh(filter) {
  await show();
  const button = element(`.narrow [value="${filter}"]`);
  button?.focus();
  button?.click();
}

/** On Back, a browser scrolls before the results are there, so the place is restored here. */
function keepPlace() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  try {
    const places = sessionStorage;
    if (arrival?.type !== "navigate") scrollTo(0, Number(places.getItem(location.href)));
    addEventListener("pagehide", () => places.setItem(location.href, String(scrollY)));
  } catch {
    // A reader who forbids sites to store anything still gets the results.
  }
}

element("#unloaded")?.remove();
// On the way back, a browser would put in the box what was last typed there.
input.autocomplete = "off";
input.value = input.defaultValue = query.text;
input.form?.append(
  ...query.filters.map(([name, value]) => make("input", { type: "hidden", name, value })),
);
// On Back, a browser may restore the page from memory, with items that were withdrawn since.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  input.form?.reset();
  show();
});
if (!query.text && !query.filters.length) input.focus();
await show();
keepPlace();
