// Reads the index that the build wrote, fetching only the files that a query needs.
// For index 3.

/**
 * @typedef {[start: string, name: string][]} Files
 * @typedef {object} Index
 * @property {number} items
 * @property {number} idLimit One more than the highest document id. These numbers stand for items.
 * @property {[start: string, idsAFile: number]} cards
 * @property {[start: string, hashesAFile: number]} exactMatches
 * @property {Record<"title" | "date", string>} orders
 * @property {{terms: Files, spellings: Files, endings: [ending: string, inStem: string][]}} dictionary
 * @property {number} k1
 * @property {number} levels
 * @property {import("./find-words.js").Rules} rules
 * @property {string[]} beginnings
 * @property {string[]} stopWords
 * @property {[name: string, title: string, files: Files][]} filters
 * @property {[typed: string, entry: string][]} renamedTypes
 * @property {Record<string, string>} words
 * @property {Record<string, string>} signs
 * @property {string} more
 *
 * @typedef {{key: string, packed: string, note: string, positions: string, at: number}} Entry
 * @typedef {{documentIds: number[], levels: number[]}} Postings
 * @typedef {Postings & {word: string}} Form A word to mark in the results, with its items.
 */

const STALLED_MS = 8000;
const [LAST_DIGITS, OTHER_DIGITS] = [64, 27];

/**
 * Gives up when no data has come for a while. A slow download that keeps coming is let finish.
 * @param {URL | string} address
 * @param {RequestCache} cache
 */
export async function fetchText(address, cache) {
  const stop = new AbortController();
  const wait = () => setTimeout(() => stop.abort(), STALLED_MS);
  let timer = wait();
  try {
    const response = await fetch(address, { cache, signal: stop.signal });
    if (!response.ok || !response.body) throw new Error(`${address}: ${response.status}`);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let text = ""; ;) {
      const { done, value } = await reader.read();
      if (done) return text;
      text += value;
      clearTimeout(timer);
      timer = wait();
    }
  } finally {
    clearTimeout(timer);
  }
}

/** @type {Map<string, Promise<any>>} */
const files = new Map();

/**
 * @param {string} path
 * @param {RequestCache} cache A file that is named by its content never changes.
 */
export function load(path, cache = "default") {
  const read = () => fetchText(new URL(`${path}.json`, import.meta.url), cache).then(JSON.parse);
  const file = files.get(path) ?? read();
  files.set(path, file);
  file.catch(() => files.delete(path));
  return file;
}

/** @returns {Promise<Index>} */
export const loadIndex = () => load("search", "no-cache");

/** Forgets all that was fetched. Once the site is published again, those files may be gone. */
export const forgetFiles = () => files.clear();

/**
 * Whether the site has been published with another index since this one was fetched.
 * @param {Index} index
 */
export async function isOutdated(index) {
  files.delete("search");
  return JSON.stringify(await loadIndex()) !== JSON.stringify(index);
}

/**
 * The names of the files that may have keys that begin with `start`.
 * @param {Files} series
 * @param {string} start
 */
export function filesFor(series, start) {
  const fitting = series.filter(([first], at) => {
    const next = series[at + 1];
    return first.startsWith(start) || (first <= start && (!next || start < next[0]));
  });
  return fitting.map(([, name]) => name);
}

/**
 * The entries whose keys begin with `start`.
 * @param {Files} series
 * @param {string} start
 * @returns {Promise<Entry[]>}
 */
export async function entriesFrom(series, start, mostFiles = Infinity) {
  const names = filesFor(series, start).slice(0, mostFiles);
  /** @type {{positions: string, entries: string[][]}[]} */
  const loaded = await Promise.all(names.map((name) => load(`terms/${name}`)));
  return loaded.flatMap(({ positions, entries }) =>
    entries.flatMap(([key, packed, note], at) =>
      key.startsWith(start) ? [{ key, packed, note, positions, at }] : [],
    ),
  );
}

/**
 * @param {Files} series
 * @param {string} key
 */
export const entryOf = async (series, key) =>
  (await entriesFrom(series, key, 1)).find((entry) => entry.key === key);

/** @param {string} packed */
export function unpack(packed) {
  const numbers = [];
  for (let at = 0, high = 0, place = 1; at < packed.length; at++) {
    const code = packed.charCodeAt(at);
    // The digits run from `#` to `~`, without the backslash.
    const digit = code - (code > 92 ? 36 : 35);
    if (digit < LAST_DIGITS) {
      numbers.push(high * LAST_DIGITS + digit);
      high = 0;
      place = 1;
    } else {
      high += (digit - LAST_DIGITS) * place;
      place *= OTHER_DIGITS;
    }
  }
  return numbers;
}

/**
 * @param {string} packed
 * @param {number} steps How many levels of weight the list tells apart.
 * @returns {Postings}
 */
export function postingsOf(packed = "", steps = 1) {
  const numbers = unpack(packed);
  let documentId = -1;
  return {
    documentIds: numbers.map((number) => (documentId += 1 + Math.floor(number / steps))),
    levels: numbers.map((number) => number % steps),
  };
}

/**
 * @param {Index} index
 * @param {Entry} entry
 * @returns {Form}
 */
export const formOf = (index, entry, word = entry.key) => ({
  word,
  ...postingsOf(entry.packed, index.levels),
});

/**
 * For each item that has the word, where in the item it stands.
 * @param {Index} index
 * @param {Entry} entry
 */
export async function positionsOf(index, entry) {
  const packed = (await load(`positions/${entry.positions}`))[entry.at];
  /** @type {number[][]} */
  const lists = [];
  let position = 0;
  for (const number of unpack(packed)) {
    const isFirst = number % 2 === 1;
    if (isFirst) lists.push([]);
    position = (isFirst ? 0 : position) + Math.floor(number / 2);
    lists[lists.length - 1].push(position);
  }
  return new Map(
    postingsOf(entry.packed, index.levels).documentIds.map((documentId, at) => [
      documentId,
      lists[at],
    ]),
  );
}

/**
 * The files of a filter's values.
 * @param {Index} index
 * @param {string} name
 */
export const valuesOf = (index, name) => index.filters.find(([known]) => known === name)?.[2] ?? [];

/**
 * The items that have these words as a whole value, by the hash that the build made of them.
 * Titles and identifiers have the higher level.
 * @param {Index} index
 * @param {string} words
 */
export async function exactMatchesOf({ exactMatches: [start, hashesAFile] }, words) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(words)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  const short = Number(BigInt.asUintN(64, hash * 0x9e3779b97f4a7c15n) >> 24n);
  const file = await load(start + Math.floor(short / hashesAFile), "no-cache");
  return postingsOf(file[short % hashesAFile], 2);
}

/**
 * What a result shows, unless the item has just been withdrawn.
 * @param {Index} index
 * @param {number} documentId
 * @returns {Promise<[texts: string[], languages: string[], hasFileText: number] | undefined>}
 */
export const cardOf = async ({ cards: [start, idsAFile] }, documentId) =>
  (await load(start + Math.floor(documentId / idsAFile), "no-cache"))[documentId];
