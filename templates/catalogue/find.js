// Answers a query: which items match, and in what order.
// For index 3.

import {
  entriesFrom,
  entryOf,
  exactMatchesOf,
  load,
  postingsOf,
  unpack,
  valuesOf,
} from "./find-files.js";
import { findPhrase } from "./find-phrases.js";
import { MOST_WORDS, looseTerms } from "./find-terms.js";
import { Reader } from "./find-words.js";

/**
 * @typedef {import("./find-files.js").Index} Index
 * @typedef {import("./find-terms.js").Term} Term
 * @typedef {{text: string, filters: [name: string, value: string][], sort: string}} Query
 * @typedef {{documentIds: number[], complete: number, terms: Term[]}} Answer `complete` is how many
 *   of the items are full matches. They come first.
 */

/** How much a word counts that only begins with what was typed. */
const LONGER_WORTH = 0.3;
const PHRASE = /["“”„«»]([^"“”„«»]*)["“”«»]/;
const ADDRESS = /\S*(:\/\/|www\.|info:)\S*/g;
const RESOLVER = /^(\S*?:\/\/[^/]*|doi:|hdl:)/i;

/**
 * For each item: its BM25 score, and how many of the needed terms it has. `ownCounts` leaves out
 * what it has only in the values that nearly all items share, which the index gives level 0.
 * @param {Index} index
 * @param {Term[]} terms
 */
function score({ idLimit, items, k1, levels: steps }, terms) {
  const [scores, frequencies] = [new Float32Array(idLimit), new Float32Array(idLimit)];
  const [counts, ownCounts] = [new Uint16Array(idLimit), new Uint16Array(idLimit)];
  const [isFound, isMet] = [new Uint8Array(idLimit), new Uint8Array(idLimit)];
  for (const { same, longer, isNeeded } of terms) {
    /** @type {number[]} */
    const met = [];
    for (const forms of [same, longer]) {
      const before = met.length;
      // The forms of a word count as one word, so their levels are turned back into frequencies
      // and added up.
      for (const { documentIds, levels } of forms) {
        documentIds.forEach((id, at) => {
          if (!isMet[id]) met.push(id);
          isMet[id] = 1;
          if (levels[at]) frequencies[id] += (k1 * (levels[at] + 0.5)) / (steps - levels[at] - 0.5);
        });
      }
      const owners = met.filter((id) => frequencies[id]).length;
      const rarity = Math.log(1 + (items - owners + 0.5) / (owners + 0.5));
      const worth = forms === same ? rarity : LONGER_WORTH * rarity;
      for (const id of met.slice(before)) {
        scores[id] += (worth * frequencies[id]) / (frequencies[id] + k1);
        if (isNeeded) isFound[id] = 1;
        if (isNeeded && forms === same) counts[id]++;
        if (isNeeded && forms === same && frequencies[id]) ownCounts[id]++;
      }
    }
    for (const id of met) frequencies[id] = isMet[id] = 0;
  }
  return { scores, isFound, counts, ownCounts };
}

/**
 * For each item, a number that is lower the earlier it comes. Items without a date come last.
 * @param {Index} index
 * @param {string} sort
 */
async function ranksBy(index, sort) {
  const order = unpack(await load(`orders/${index.orders[sort === "title" ? "title" : "date"]}`));
  const ranks = new Int32Array(index.idLimit);
  order.forEach(
    (documentId, at) => (ranks[documentId] = sort === "newest" ? -1 - at : at - order.length),
  );
  return ranks;
}

/**
 * @param {Index} index
 * @param {Query} query
 * @param {string} language
 * @returns {Promise<Answer>}
 */
export async function find(index, { text, filters, sort }, language) {
  const reader = new Reader(index.rules);
  const pieces = text.replace(ADDRESS, " ").split(PHRASE);
  const quoted = pieces.flatMap((piece, at) =>
    at % 2 ? [reader.words(piece).slice(0, MOST_WORDS)] : [],
  );
  const loose = pieces.filter((_, at) => at % 2 === 0).join(" ");
  const whole = reader
    .words(text.replace(RESOLVER, ""))
    .map((word) => word.text)
    .join(" ");
  /** @param {[string, string]} filter */
  const itemsWith = async ([name, value]) =>
    postingsOf((await entryOf(valuesOf(index, name), value))?.packed).documentIds;
  const [phrases, others, narrowed, exact, ranks] = await Promise.all([
    Promise.all(quoted.filter((words) => words.length).map((words) => findPhrase(index, words))),
    text ? looseTerms(index, reader, loose, quoted.flat().length > 0, language) : [],
    Promise.all(filters.map(itemsWith)),
    whole ? exactMatchesOf(index, whole) : postingsOf(),
    sort === "best" ? undefined : ranksBy(index, sort),
  ]);
  const terms = [...phrases.flatMap((phrase) => phrase.terms), ...others];
  const { scores, isFound, counts, ownCounts } = score(index, terms);
  const needed = terms.filter(({ isNeeded }) => isNeeded).length;

  const conditions = [...narrowed, ...phrases.map(({ documentIds }) => documentIds)];
  const [met, closeness] = [new Uint16Array(index.idLimit), new Uint8Array(index.idLimit)];
  for (const documentIds of conditions) for (const documentId of documentIds) met[documentId]++;
  exact.documentIds.forEach((documentId, at) => (closeness[documentId] = 1 + exact.levels[at]));
  /** @type {number[]} */
  const found = [];
  for (let id = 0; id < index.idLimit; id++) {
    const matches = text ? isFound[id] || closeness[id] : conditions.length;
    if (matches && met[id] === conditions.length) found.push(id);
  }
  // Shared values make a full match only if no item has all the words without them.
  const counted = found.some((id) => ownCounts[id] === needed) ? ownCounts : counts;
  /** @param {number} id */
  const isComplete = (id) => counted[id] === needed || closeness[id] > 0;
  const [complete, partial] = [found.filter(isComplete), found.filter((id) => !isComplete(id))];
  /** @type {(a: number, b: number) => number} */
  const best = (a, b) => closeness[b] - closeness[a] || scores[b] - scores[a];
  for (const documentIds of [complete, partial])
    documentIds.sort(ranks ? (a, b) => ranks[a] - ranks[b] : best);
  return { documentIds: complete.concat(partial), complete: complete.length, terms };
}

/**
 * The values of a filter that some of these items have, with how many do.
 * @param {Index} index
 * @param {string} name
 * @param {number[]} documentIds
 */
export async function valuesAmong(index, name, documentIds) {
  const isAmong = new Uint8Array(index.idLimit);
  for (const documentId of documentIds) isAmong[documentId] = 1;
  return (await entriesFrom(valuesOf(index, name), "")).flatMap(({ key: value, packed, note }) => {
    const count = postingsOf(packed).documentIds.reduce(
      (sum, documentId) => sum + isAmong[documentId],
      0,
    );
    return count ? [{ value, label: note || value, count }] : [];
  });
}
