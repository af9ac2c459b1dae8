// Decides which of the index's words a typed word stands for.
// For index 3.

import { entriesFrom, entryOf, filesFor, load } from "./find-files.js";

/**
 * @typedef {import("./find-files.js").Index} Index
 * @typedef {import("./find-files.js").Entry} Entry
 * @typedef {import("./find-words.js").Word} Word
 */

/** A shorter word is not taken for a stem or for the start of a word, as too many would match. */
const SHORTEST_START = 3;
/** The lengths from which a word may have one mistake, and two. */
const [ONE_MISTAKE, TWO_MISTAKES] = [4, 8];
const [MOST_FILES, MOST_NEAR, MOST_NAMED] = [4, 6, 3];

/**
 * Whether the word is made of letters, so that it can have a stem and can be misspelt.
 * @param {Word} word
 */
export const isSpelt = ({ text, kind }) => kind === "spaced" && /^[\p{L}\p{M}]+$/u.test(text);

/** @type {(a: Entry, b: Entry) => number} */
const commonestFirst = (a, b) => b.packed.length - a.packed.length;

/**
 * Each entry once, without the stems, which have no items of their own.
 * @param {(Entry | undefined)[]} entries
 */
const wordsAmong = (entries) => [
  ...new Map(entries.flatMap((entry) => (entry?.packed ? [[entry.key, entry]] : []))).values(),
];

/**
 * Looks up what the entries' notes list. That is a word's stems, or a stem's words.
 * @param {Index} index
 * @param {(Entry | undefined)[]} entries
 */
function follow(index, entries) {
  const keys = entries.flatMap((entry) => (entry?.note ? entry.note.split(",") : []));
  return Promise.all([...new Set(keys)].map((key) => entryOf(index.dictionary.terms, key)));
}

/**
 * The entries of the word and of its other forms, if some item has the word itself.
 * @param {Index} index
 * @param {string} word
 */
async function formsOfKnown(index, word) {
  const entry = await entryOf(index.dictionary.terms, word);
  return wordsAmong([entry, ...(await follow(index, await follow(index, [entry])))]);
}

/**
 * Takes known endings and beginnings off a word that no item has, the shortest first, until what
 * is left is a stem or a word of the index. Returns its forms.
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
    const found = ofStem.length ? ofStem : await formsOfKnown(index, stem);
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
  return entries.sort(commonestFirst)[0]?.key;
}

/**
 * The entries of the word and of its other forms, or else those that its ending leads to.
 * @param {Index} index
 * @param {string} word
 */
export async function withSameStem(index, word) {
  const known = await formsOfKnown(index, word);
  return known.length ? known : byEnding(index, word);
}

/** @type {(index: Index, start: string) => Promise<Entry[]>} */
const startingWith = async (index, start) =>
  start.length >= SHORTEST_START
    ? wordsAmong(await entriesFrom(index.dictionary.terms, start, MOST_FILES))
    : [];

/**
 * `Lewiston's` is also `Lewiston`, and `l'église` is also `église`.
 * @param {Word} word
 */
function spellingsOf({ text, typed, parts }) {
  const main = typed.includes("'") ? parts.filter((part) => part.length >= SHORTEST_START) : [];
  return main.length === 1 ? [text, ...main] : [text];
}

/**
 * If some item has the word: its forms, and the other words that start with it.
 * @param {Index} index
 * @param {Word} word
 * @returns {Promise<{same: Entry[], longer: Entry[]}>}
 */
export async function formsOf(index, word) {
  if (word.kind === "single") {
    return { same: wordsAmong(await entriesFrom(index.dictionary.terms, word.text)), longer: [] };
  }
  const [longer, ...known] = await Promise.all([
    isSpelt(word) ? startingWith(index, word.text) : [],
    ...spellingsOf(word).map((spelling) => formsOfKnown(index, spelling)),
  ]);
  return { same: wordsAmong(known.flat()), longer };
}

/**
 * What is shown for a word that no item has, and how to name that to the reader. It is the first
 * that the index has of: other forms of the word, words that start with it, and a near spelling.
 * @param {Index} index
 * @param {Word} word
 * @returns {Promise<{entries: Entry[], named: string}>}
 */
export async function substitutesFor(index, word) {
  const { text, typed } = word;
  let entries = isSpelt(word) ? await byEnding(index, spellingsOf(word).at(-1) ?? text) : [];
  if (!entries.length) entries = await startingWith(index, text);
  if (!entries.length && isSpelt(word) && text.length >= ONE_MISTAKE && !typed.includes(".")) {
    const near = await nearest(index, text);
    if (near) return { entries: await formsOfKnown(index, near), named: near };
  }
  const keys = [...entries].sort(commonestFirst).map(({ key }) => key);
  const named = keys.length > MOST_NAMED ? [...keys.slice(0, MOST_NAMED), "…"] : keys;
  return { entries, named: named.join(", ") };
}
