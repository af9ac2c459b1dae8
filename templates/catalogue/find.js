// Answers a query: which items match, and in what order.
// For index 3.

import {
  entriesFrom,
  entryOf,
  load,
  positionsOf,
  postingsOf,
  unpack,
  valuesOf,
  exactMatchesOf,
} from "./find-files.js";
import { formsOf } from "./find-forms.js";
import { Reader } from "./find-words.js";

/**
 * @typedef {import("./find-files.js").Index} Index
 * @typedef {import("./find-files.js").Entry} Entry
 * @typedef {import("./find-words.js").Word} Word
 * @typedef {import("./find-files.js").Postings & {word: string}} Form
 * @typedef {object} Term A word of the query.
 * @property {string} typed
 * @property {Form[]} same
 * @property {Form[]} longer
 * @property {boolean} isNeeded Whether an item must have it to have all the words.
 * @property {string} [near]
 *
 * @typedef {{text: string, filters: [name: string, value: string][], sort: string}} Query
 * @typedef {{documentIds: number[], complete: number, terms: Term[]}} Answer The first `complete` of
 *   the documentIds have all the words.
 */

const MOST_WORDS = 100;
/** How much a word counts that only begins with what was typed. */
const LONGER_WORTH = 0.3;
const PHRASE = /["“”„«»]([^"“”„«»]*)["“”«»]/;
const ADDRESS = /\S*(:\/\/|www\.|info:)\S*/g;
const RESOLVER = /^(\S*?:\/\/[^/]*|doi:|hdl:)/i;

/**
 * The number of each month by its names in English and in the reader's language.
 * @param {Reader} reader
 * @param {string} language
 */
function monthNumbers(reader, language) {
  /** @type {Map<string, number>} */
  const numbers = new Map();
  for (const locale of new Set(["en", language])) {
    // Some languages have another form beside a day.
    for (const day of /** @type {const} */ ([undefined, "numeric"])) {
      const format = new Intl.DateTimeFormat(locale, { month: "long", day, calendar: "gregory" });
      for (let month = 1; month <= 12; month++) {
        const parts = format.formatToParts(new Date(2000, month - 1, 15));
        const name = parts.find(({ type }) => type === "month")?.value ?? "";
        if (/\p{L}/u.test(name)) numbers.set(reader.fold(name), month);
      }
    }
  }
  return numbers;
}

/**
 * @param {Index} index
 * @param {Entry} entry
 * @returns {Form}
 */
const formOf = (index, entry, word = entry.key) => ({
  word,
  ...postingsOf(entry.packed, index.levels),
});

/**
 * The terms of what is not in quotes. Words such as `the` are left out, unless they are all that
 * there is; with a capital they may be names, and count without being needed.
 * @param {Index} index
 * @param {Reader} reader
 * @param {string} text
 * @param {boolean} hasPhrase
 * @param {string} language
 * @returns {Promise<Term[]>}
 */
async function looseTerms(index, reader, text, hasPhrase, language) {
  const months = monthNumbers(reader, language);
  const words = reader.words(text).filter(({ kind }) => kind !== "last");
  /** @param {Word} word */
  const saysLittle = ({ text, typed }) => index.stopWords.includes(text) && !typed.includes(".");
  const needsAll = !hasPhrase && words.every(saysLittle);
  /** @type {(word: Word) => Promise<Term[]>} */
  const termsOf = async (word) => {
    const isNeeded = needsAll || !saysLittle(word);
    if (!isNeeded && !/^\p{Lu}/u.test(word.typed)) return [];
    const month =
      months.has(word.text) &&
      (await entryOf(index.dictionary.terms, `${months.get(word.text)}month`));
    const forms = await formsOf(index, word);
    if (!forms.same.length && word.typed.includes(".")) {
      return (await Promise.all(reader.words(word.parts.join(" ")).map(termsOf))).flat();
    }
    const { same, longer, near } = month && forms.near ? { same: [], longer: [], near: "" } : forms;
    const own = word.kind === "single" ? word.text : undefined;
    const term = {
      typed: word.typed,
      same: same.map((entry) => formOf(index, entry, own)),
      longer: longer.map((entry) => formOf(index, entry)),
      isNeeded,
      near,
    };
    if (month) term.same.push(formOf(index, month));
    return [term];
  };
  return (await Promise.all(words.slice(0, MOST_WORDS).map(termsOf))).flat();
}

/**
 * The terms of a phrase, and the documentIds of the items in which they follow each other.
 * @param {Index} index
 * @param {Word[]} words
 */
async function findPhrase(index, words) {
  /** @type {(word: Word, offset: number) => Promise<{term: Term, offset: number, places: Map<number, number[]>[]}>} */
  const read = async ({ text, typed, kind }, offset) => {
    const started = await entriesFrom(
      index.dictionary.terms,
      text,
      kind === "single" ? Infinity : 1,
    );
    const entries = started.filter(
      ({ key, packed }) => packed && (key === text || kind === "single"),
    );
    const same = entries.map((entry) => formOf(index, entry, text));
    const places = await Promise.all(entries.map((entry) => positionsOf(index, entry)));
    return { term: { typed, same, longer: [], isNeeded: true }, offset, places };
  };
  const sought = words
    .slice(0, MOST_WORDS)
    .flatMap((word, at) => (word.kind === "last" ? [] : read(word, at)));
  const all = await Promise.all(sought);
  /** @type {(documentId: number, start: number) => boolean} */
  const startsAt = (documentId, start) =>
    all.every(({ offset, places }) =>
      places.some((one) => one.get(documentId)?.includes(start + offset)),
    );
  const first = all[0].places.flatMap((places) => [...places]);
  const found = first.filter(([documentId, starts]) => starts.some((start) => startsAt(documentId, start)));
  return { terms: all.map(({ term }) => term), documentIds: [...new Set(found.map(([documentId]) => documentId))] };
}

/**
 * Each documentId's BM25 score, and how many of the needed terms it has.
 * @param {Index} index
 * @param {Term[]} terms
 */
function score({ idLimit: size, items, k1, levels: steps }, terms) {
  const [scores, counts] = [new Float32Array(size), new Uint16Array(size)];
  const frequencies = new Float32Array(size);
  for (const { same, longer, isNeeded } of terms) {
    /** @type {number[]} */
    const met = [];
    // The forms of a word count as one, so their frequencies are taken off the curve and added.
    for (const forms of [same, longer]) {
      const before = met.length;
      for (const { documentIds, levels } of forms) {
        documentIds.forEach((documentId, at) => {
          if (!frequencies[documentId]) met.push(documentId);
          frequencies[documentId] += (k1 * (levels[at] + 0.5)) / (steps - levels[at] - 0.5);
        });
      }
      const rarity = Math.log(1 + (items - met.length + 0.5) / (met.length + 0.5));
      const worth = forms === same ? rarity : LONGER_WORTH * rarity;
      for (const documentId of met.slice(before)) {
        scores[documentId] += (worth * frequencies[documentId]) / (frequencies[documentId] + k1);
        if (isNeeded && forms === same) counts[documentId]++;
      }
    }
    for (const documentId of met) frequencies[documentId] = 0;
  }
  return { scores, counts };
}

/**
 * For each documentId, a number that is lower the earlier it comes. Items without a date come last.
 * @param {Index} index
 * @param {string} sort
 */
async function ranksBy(index, sort) {
  const order = unpack(await load(`orders/${index.orders[sort === "title" ? "title" : "date"]}`));
  const ranks = new Int32Array(index.idLimit);
  order.forEach((documentId, at) => (ranks[documentId] = sort === "newest" ? -1 - at : at - order.length));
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
  const quoted = pieces.flatMap((piece, at) => (at % 2 ? [reader.words(piece)] : []));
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
  const { scores, counts } = score(index, terms);
  const needed = terms.filter(({ isNeeded }) => isNeeded).length;

  const conditions = [...narrowed, ...phrases.map(({ documentIds }) => documentIds)];
  const [met, closeness] = [new Uint16Array(index.idLimit), new Uint8Array(index.idLimit)];
  for (const documentIds of conditions) for (const documentId of documentIds) met[documentId]++;
  exact.documentIds.forEach((documentId, at) => (closeness[documentId] = 1 + exact.levels[at]));
  /** @type {number[][]} */
  const [complete, partial] = [[], []];
  for (let documentId = 0; documentId < index.idLimit; documentId++) {
    const matches = text ? scores[documentId] || closeness[documentId] : conditions.length;
    if (!matches || met[documentId] < conditions.length) continue;
    (counts[documentId] === needed || closeness[documentId] ? complete : partial).push(documentId);
  }
  /** @type {(a: number, b: number) => number} */
  const best = (a, b) => closeness[b] - closeness[a] || scores[b] - scores[a];
  for (const documentIds of [complete, partial]) documentIds.sort(ranks ? (a, b) => ranks[a] - ranks[b] : best);
  return { documentIds: complete.concat(partial), complete: complete.length, terms };
}

/**
 * The values of a filter that some of the documentIds have, with how many do.
 * @param {Index} index
 * @param {string} name
 * @param {number[]} documentIds
 */
export async function valuesAmong(index, name, documentIds) {
  const isAmong = new Uint8Array(index.idLimit);
  for (const documentId of documentIds) isAmong[documentId] = 1;
  return (await entriesFrom(valuesOf(index, name), "")).flatMap(({ key: value, packed, note }) => {
    const count = postingsOf(packed).documentIds.reduce((sum, documentId) => sum + isAmong[documentId], 0);

    return count ? [{ value, label: note || value, count }] : [];
  });
}
