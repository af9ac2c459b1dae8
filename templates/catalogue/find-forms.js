// Decides which of the index's words a typed word stands for.
// For index 3.

import { entriesFrom, entryOf, filesFor, load } from "./find-files.js";

/**
 * @typedef {import("./find-files.js").Index} Index
 * @typedef {import("./find-files.js").Entry} Entry
 * @typedef {object} Forms
 * @property {Entry[]} same The word, and those with its stem.
 * @property {Entry[]} longer Other words that start with it.
 * @property {string} [near] The spelling that was taken in its place.
 */

/** Shorter words start too many others to be taken for beginnings or stems. */
const SHORTEST_START = 3;
/** The lengths from which a word may have one mistake, and two. */
const [ONE_MISTAKE, TWO_MISTAKES] = [4, 8];
const [MOST_FILES, MOST_NEAR] = [4, 6];
const SPELT = /^[\p{L}\p{M}]+$/u;

/** @param {(Entry | undefined)[]} entries */
const wordsAmong = (entries) => [
  ...new Map(entries.flatMap((entry) => (entry?.packed ? [[entry.key, entry]] : []))).values(),
];

/**
 * The entries that the notes of these name: a word's stems, or a stem's words.
 * @param {Index} index
 * @param {(Entry | undefined)[]} entries
 */
function follow(index, entries) {
  const keys = entries.flatMap((entry) => (entry?.note ? entry.note.split(",") : []));
  return Promise.all([...new Set(keys)].map((key) => entryOf(index.dictionary.terms, key)));
}

/**
 * @param {Index} index
 * @param {string} word
 */
async function withItsStem(index, word) {
  const entry = await entryOf(index.dictionary.terms, word);
  return wordsAmong([entry, ...(await follow(index, await follow(index, [entry])))]);
}

/**
 * For a word that no item has: the words of the first stem or word that is left when the least is
 * taken off it.
 * @param {Index} index
 * @param {string} word
 */
async function byEnding(index, word) {
  const heads = ["", ...index.beginnings].filter((head) => word.startsWith(head));
  const endings = [["", ""], ...index.dictionary.endings].filter(([ending]) =>
    word.endsWith(ending),
  );
  const stems = heads.flatMap((head) =>
    endings.map(
      ([ending, inStem]) => word.slice(head.length, word.length - ending.length) + inStem,
    ),
  );
  const possible = new Set(stems.filter((stem) => stem.length >= SHORTEST_START));
  for (const stem of [...possible].sort((a, b) => b.length - a.length)) {
    const ofStem = wordsAmong(
      await follow(index, await entriesFrom(index.dictionary.terms, `${stem} `)),
    );
    const found = ofStem.length ? ofStem : await withItsStem(index, stem);
    if (found.length) return found;
  }
  return [];
}

/**
 * How many letters must be added, dropped, changed or swapped to make one word of the other.
 * @param {string} one
 * @param {string} other
 */
function distance(one, other) {
  let [earlier, last] = [[0], Array.from({ length: other.length + 1 }, (_, at) => at)];
  for (let i = 1; i <= one.length; i++) {
    const row = [i];
    for (let j = 1; j <= other.length; j++) {
      const isSwap = i > 1 && j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1];
      const changed = isSwap
        ? earlier[j - 2] + 1
        : last[j - 1] + Number(one[i - 1] !== other[j - 1]);
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, changed);
    }
    [earlier, last] = [last, row];
  }
  return last[other.length];
}

/**
 * The commonest of the words that are spelt most like this one.
 * @param {Index} index
 * @param {string} word
 */
async function nearest(index, word) {
  const allowed = word.length >= TWO_MISTAKES ? 2 : 1;
  // A large archive has too many words to fetch, and the first letter is seldom the wrong one.
  const choices = ["", word[0], word.slice(0, 2)].map((start) =>
    filesFor(index.dictionary.spellings, start),
  );
  const names =
    choices.find((names) => names.length <= MOST_FILES) ??
    filesFor(index.dictionary.spellings, word);
  /** @type {string[][]} */
  const lists = await Promise.all(names.map((name) => load(`spellings/${name}`)));
  const alike = lists.flat().filter((other) => Math.abs(other.length - word.length) <= allowed);
  const distances = alike.map((other) => distance(word, other));
  const least = distances.reduce((a, b) => Math.min(a, b), allowed);
  const near = alike.filter((_, at) => distances[at] === least).slice(0, MOST_NEAR);
  const entries = wordsAmong(
    await Promise.all(near.map((other) => entryOf(index.dictionary.terms, other))),
  );
  return entries.sort((a, b) => b.packed.length - a.packed.length)[0]?.key;
}

/**
 * @param {Index} index
 * @param {import("./find-words.js").Word} word
 * @returns {Promise<Forms>}
 */
export async function formsOf(index, { text, typed, parts, kind }) {
  if (kind === "single")
    return { same: wordsAmong(await entriesFrom(index.dictionary.terms, text)), longer: [] };
  // `Lewiston's` is also `Lewiston`, and `l'église` is also `église`.
  const main = typed.includes("'") ? parts.filter((part) => part.length >= SHORTEST_START) : [];
  const spellings = main.length === 1 ? [text, ...main] : [text];
  const isSpelt = kind === "spaced" && SPELT.test(text);
  const [known, started] = await Promise.all([
    Promise.all(spellings.map((spelling) => withItsStem(index, spelling))),
    text.length >= SHORTEST_START
      ? entriesFrom(index.dictionary.terms, text, MOST_FILES).then(wordsAmong)
      : [],
  ]);
  let same = wordsAmong(known.flat());
  if (!same.length && isSpelt) same = await byEnding(index, spellings[spellings.length - 1]);
  if (same.length) {
    const keys = new Set(same.map(({ key }) => key));
    return { same, longer: isSpelt ? started.filter(({ key }) => !keys.has(key)) : [] };
  }
  const mayBeMistyped = !started.length && isSpelt && text.length >= ONE_MISTAKE;
  const near = mayBeMistyped && !typed.includes(".") ? await nearest(index, text) : undefined;
  return { same: near ? await withItsStem(index, near) : started, longer: [], near };
}
