// Finds words that follow each other: a phrase in quotes, or the halves of a word typed as one.
// For index 3.

import { entriesFrom, entryOf, formOf, positionsOf } from "./find-files.js";
import { withSameStem } from "./find-forms.js";

/**
 * @typedef {import("./find-files.js").Index} Index
 * @typedef {import("./find-files.js").Entry} Entry
 * @typedef {import("./find-files.js").Form} Form
 */

/**
 * The ids of the items in which these words stand in a row.
 * @param {Index} index
 * @param {{entries: Entry[], offset: number}[]} words Any of a word's entries will do. `offset` is
 *   its distance from the first word.
 */
async function itemsWithRow(index, words) {
  const places = await Promise.all(
    words.map(({ entries }) => Promise.all(entries.map((entry) => positionsOf(index, entry)))),
  );
  /** @type {(documentId: number, start: number) => boolean} */
  const startsAt = (documentId, start) =>
    words.every(({ offset }, at) =>
      places[at].some((positions) => positions.get(documentId)?.includes(start + offset)),
    );
  const candidates = places[0].flatMap((positions) => [...positions]);
  const found = candidates.filter(([id, starts]) => starts.some((start) => startsAt(id, start)));
  return new Set(found.map(([id]) => id));
}

/**
 * The terms of a phrase, and the ids of the items that have it.
 * @param {Index} index
 * @param {import("./find-words.js").Word[]} words
 */
export async function findPhrase(index, words) {
  /** @type {(word: typeof words[0], offset: number) => Promise<{entries: Entry[], offset: number}>} */
  const lookUp = async ({ text, kind }, offset) => {
    const isStart = kind === "single";
    const started = await entriesFrom(index.dictionary.terms, text, isStart ? Infinity : 1);
    const entries = started.filter(({ key, packed }) => packed && (isStart || key === text));
    return { entries, offset };
  };
  const row = await Promise.all(
    words.flatMap((word, at) => (word.kind === "last" ? [] : lookUp(word, at))),
  );
  /** @type {import("./find-terms.js").Term[]} */
  const terms = row.map(({ entries, offset }) => {
    const { text, typed } = words[offset];
    const same = entries.map((entry) => formOf(index, entry, text));
    return { typed, same, longer: [], isNeeded: true };
  });
  return { terms, documentIds: [...(await itemsWithRow(index, row))] };
}

/**
 * Two words in a row as one form, with the lower of their levels.
 * @param {Index} index
 * @param {Entry[]} pair
 * @returns {Promise<Form[]>}
 */
async function formOfPair(index, pair) {
  const [first, second] = pair.map((entry) => formOf(index, entry));
  const [firstLevels, secondLevels] = [first, second].map(
    ({ documentIds, levels }) => new Map(documentIds.map((id, at) => [id, levels[at]])),
  );
  // Positions are large files, and are fetched only if some item has both words.
  if (!first.documentIds.some((id) => secondLevels.has(id))) return [];
  const row = pair.map((entry, offset) => ({ entries: [entry], offset }));
  const documentIds = [...(await itemsWithRow(index, row))];
  const levels = documentIds.map((id) =>
    Math.min(firstLevels.get(id) ?? 0, secondLevels.get(id) ?? 0),
  );
  return levels.length ? [{ word: `${first.word} ${second.word}`, documentIds, levels }] : [];
}

/**
 * Where items have the word as two: `post office` for `postoffice`.
 * @param {Index} index
 * @param {string} word
 */
export async function partedForms(index, word) {
  const { terms } = index.dictionary;
  const isKnown = Boolean(await entryOf(terms, word));
  /** @param {string} half A word that items have, such as `forward`, is not parted at `for`. */
  const mayBeHalf = (half) =>
    isKnown ? half.length >= 3 && !index.stopWords.includes(half) : half.length >= 2;
  /** @param {number} at */
  const partedAt = async (at) => {
    const [start, end] = [word.slice(0, at), word.slice(at)];
    const first = mayBeHalf(start) && mayBeHalf(end) && (await entryOf(terms, start));
    if (!first) return [];
    const seconds = await withSameStem(index, end);
    return Promise.all(seconds.map((second) => formOfPair(index, [first, second])));
  };
  return (await Promise.all(word.split("").map((_, at) => partedAt(at)))).flat(2);
}
