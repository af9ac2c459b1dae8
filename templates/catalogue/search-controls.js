// The links that narrow and sort the results. Each leads to an address, so that Back undoes it.
// For index 3.

import { entryOf, isOutdated, valuesOf } from "./find-files.js";
import { valuesAmong } from "./find.js";
import { changed, fill, language, make } from "./search-html.js";

/**
 * @typedef {import("./find-files.js").Index} Index
 * @typedef {import("./find.js").Query} Query
 */

export const FILTERS = ["subject", "person", "place", "type", "decade", "set"];
export const SORTS = ["best", "oldest", "newest", "title"];
const VALUES_AT_ONCE = 24;

/**
 * An address may give a value as an item has it. This puts the index's spelling in its place,
 * in the query and in the page's address.
 * @param {Index} index
 * @param {Query} query
 */
export function respellFilters(index, { filters }) {
  const types = new Map(index.renamedTypes);
  for (const filter of filters) {
    const [name, typed] = filter;
    const entry = (name === "type" && types.get(typed)) || typed.normalize().replace(/\p{White_Space}+/gu, " ");
    if (entry === typed) continue;
    filter[1] = entry;
    const respelt = changed((address) => {
      address.delete(name);
      filters.filter(([other]) => other === name).forEach(([, value]) => address.append(name, value));
    });
    history.replaceState(history.state, "", respelt);
  }
}

/**
 * What readers see of each value by which the results are narrowed.
 * @param {Index} index
 * @param {Query} query
 */
export const labelsOf = (index, { filters }) =>
  Promise.all(
    filters.map(
      async ([name, value]) => (await entryOf(valuesOf(index, name), value))?.note || value,
    ),
  );

/**
 * A link that takes away each of those values.
 * @param {Index} index
 * @param {Query} query
 * @param {string[]} labels
 */
export function chosenValues(index, { filters }, labels) {
  const links = filters.map(([name, value], at) => {
    const href = changed((address) => {
      const others = address.getAll(name).filter((other) => other !== value);
      address.delete(name);
      others.forEach((other) => address.append(name, other));
    });
    const title = index.filters.find(([known]) => known === name)?.[1] ?? name;
    const link = make("a", { href }, [`${title}: `, make("bdi", {}, [labels[at]])]);
    link.setAttribute("aria-label", fill(index.words.remove, { value: link.textContent ?? "" }));
    return make("li", {}, [link]);
  });
  return links.length ? make("ul", { className: "chips chosen" }, links) : "";
}

/**
 * The values of one filter among the results, the commonest first.
 * @param {Index} index
 * @param {Query} query
 * @param {string} name
 * @param {number[]} documentIds
 */
async function valueList(index, { filters }, name, documentIds) {
  const all = await valuesAmong(index, name, documentIds);
  const values = all.filter(
    ({ value }) => !filters.some((one) => one[0] === name && one[1] === value),
  );
  if (!values.length) return [make("p", {}, [index.words.no_values])];
  values.sort((a, b) =>
    name === "decade" ? Number(a.value) - Number(b.value) : b.count - a.count,
  );
  const list = make("ul", { className: "chips" });
  const more = make("button", { type: "button" }, [index.more]);
  const showMore = () => {
    const links = values
      .splice(0, VALUES_AT_ONCE)
      .map(({ value, label, count }) =>
        make("a", { href: changed((address) => address.append(name, value)) }, [
          make("bdi", {}, [label]),
          " ",
          make("span", { className: "count" }, [count.toLocaleString(language)]),
        ]),
      );
    list.append(...links.map((link) => make("li", {}, [link])));
    more.hidden = !values.length;
    return links[0];
  };
  showMore();
  more.onclick = () => showMore().focus();
  return [list, more];
}

/**
 * A button for each filter, whose values are fetched only when it is pressed, and the orders.
 * @param {Index} index
 * @param {Query} query
 * @param {number[]} documentIds
 * @param {DOMStringMap} messages
 * @param {(filter: string) => void} refresh Shows current results, with this filter open.
 */
export function controls(index, query, documentIds, { busy = "", failed = "" }, refresh) {
  const panel = make("div", { className: "panel", hidden: true });
  let chosen = "";
  /** @param {string} name */
  async function toggle(name) {
    chosen = chosen === name ? "" : name;
    buttons.forEach((button, at) =>
      button.setAttribute("aria-expanded", String(index.filters[at][0] === chosen)),
    );
    panel.hidden = !chosen;
    if (!chosen) return;
    panel.replaceChildren(busy);
    if (await isOutdated(index).catch(() => false)) return refresh(name);
    const content = await valueList(index, query, name, documentIds).catch(() => [failed]);
    if (chosen === name) panel.replaceChildren(...content);
  }
  const buttons = index.filters.map(([name, title]) =>
    make(
      "button",
      { type: "button", value: name, ariaExpanded: "false", onclick: () => toggle(name) },
      [title],
    ),
  );
  const orders = SORTS.filter((sort) => query.text || sort !== "best").map((sort) => {
    const link = make("a", { href: changed((address) => address.set("sort", sort)) }, [
      index.words[sort],
    ]);
    if (sort === query.sort) link.setAttribute("aria-current", "true");
    return link;
  });
  /** @type {(className: string, label: string, parts: HTMLElement[]) => HTMLElement | string} */
  const group = (className, label, parts) =>
    parts.length ? make("div", { className }, [make("span", {}, [label]), ...parts]) : "";
  return make("div", { className: "controls" }, [
    group("narrow", index.words.narrow, buttons),
    panel,
    group("sort", index.words.sort, orders),
  ]);
}
