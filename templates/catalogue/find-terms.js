// Turns the words of a query that are not in quotes into terms, each with the items that have it.
// For index 3.

import { monthKeys, monthNames, takeSpans } from "./find-dates.js";
import { entryOf, formOf } from "./find-files.js";
import { formsOf, isSpelt, substitutesFor, withSameStem } from "./find-forms.js";
import { partedForms } from "./find-phrases.js";

/**
 * @typedef {import("./find-files.js").Index} Index
 * @typedef {import("./find-files.js").Form} Form
 * @typedef {import("./find-words.js").Word} Word
 * @typedef {object} Term A word of the query.
 * @property {string} typed
 * @property {Form[]} same The index's words that count as this one.
 * @property {Form[]} longer Other words that start with it, which count for less.
 * @property {boolean} isNeeded Whether an item must have it to have all the words.
 * @property {string} [near] What is shown in its place, if no item has it.
 */

export const MOST_WORDS = 100;
/** A stop word is taken for a name only if no more than this share of the items has it. */
const RARE_SHARE = 0.05;

/** @type {(index: Index, word: Word) => boolean} */
const isStopWord = (index, { text, typed }) =>
  index.stopWords.includes(text) && !typed.includes(".");

/**
 * A term that any of these keys of the index satisfies.
 * @param {Index} index
 * @param {string} typed
 * @param {string[]} keys
 * @returns {Promise<Term>}
 */
async function anyOf(index, typed, keys) {
  const entries = await Promise.all(keys.map((key) => entryOf(index.dictionary.terms, key)));
  const same = entries.flatMap((entry) => (entry ? formOf(index, entry) : []));
  return { typed, same, longer: [], isNeeded: true };
}

/**
 * A stop word with a capital may be a name, such as `Will`. It then helps to order the results.
 * @param {Index} index
 * @param {Word} word
 * @returns {Promise<Term[]>}
 */
async function possibleName(index, { text, typed }) {
  if (!/^\p{Lu}/u.test(typed)) return [];
  const term = await anyOf(index, typed, [text]);
  const isRare = term.same[0]?.documentIds.length <= Math.ceil(RARE_SHARE * index.items);
  return isRare ? [{ ...term, isNeeded: false }] : [];
}

/**
 * Where items have two neighbouring words as one: `courthouse` for `court house`.
 * @param {Index} index
 * @param {(Word | undefined)[]} pair
 * @returns {Promise<Form[]>}
 */
async function joinedForms(index, pair) {
  // `a round` is not `around`.
  const halves = pair.flatMap((word) =>
    word && isSpelt(word) && word.text.length >= (isStopWord(index, word) ? 3 : 2) ? word.text : [],
  );
  if (halves.length < 2) return [];
  const entries = await withSameStem(index, halves.join(""));
  // The second word must not be dropped as if it were an ending: `friend ship` is not `friend`.
  const whole = entries.filter(({ key }) => key.startsWith(halves[0] + halves[1].slice(0, 2)));
  // Both typed words get this form, so each gets half of its weight.
  return whole.map((entry) => {
    const form = formOf(index, entry);
    return { ...form, levels: form.levels.map((level) => Math.ceil(level / 2)) };
  });
}

/**
 * @param {Index} index
 * @param {Word} word
 * @param {(Word | undefined)[]} neighbours The words before and after it.
 * @returns {Promise<Term>}
 */
async function termOf(index, word, [before, after]) {
  const [forms, ...respaced] = await Promise.all([
    formsOf(index, word),
    isSpelt(word) ? partedForms(index, word.text) : [],
    joinedForms(index, [before, word]),
    joinedForms(index, [word, after]),
  ]);
  const isFound = forms.same.length || respaced.flat().length;
  const substitutes = isFound ? undefined : await substitutesFor(index, word);
  const same = new Map((substitutes?.entries ?? forms.same).map((entry) => [entry.key, entry]));
  const marked = word.kind === "single" ? word.text : undefined;
  return {
    typed: word.typed,
    same: [...[...same.values()].map((entry) => formOf(index, entry, marked)), ...respaced.flat()],
    longer: forms.longer.filter(({ key }) => !same.has(key)).map((entry) => formOf(index, entry)),
    isNeeded: true,
    near: substitutes?.named,
  };
}

/**
 * Stop words, such as `the`, are left out unless the query has nothing else.
 * @param {Index} index
 * @param {import("./find-words.js").Reader} reader
 * @param {string} text
 * @param {boolean} hasPhrase
 * @param {string} language
 * @returns {Promise<Term[]>}
 */
export async function looseTerms(index, reader, text, hasPhrase, language) {
  const { spans, rest } = takeSpans(text);
  const words = reader.words(rest).filter(({ kind }) => kind !== "last");
  const needsAll = !hasPhrase && !spans.length && words.every((word) => isStopWord(index, word));
  const months = monthNames(reader, language);
  // Beside a year, `Jan` is a month. In `Jan Smith` it is not.
  const isAboutTime = /\d{4}/.test(text) || words.length === 1;
  /** @type {(word: Word, at: number, all: Word[]) => Promise<Term[]>} */
  const termsOf = async (word, at, all) => {
    if (!needsAll && isStopWord(index, word)) return possibleName(index, word);
    const month = monthKeys(months, word.text, isAboutTime);
    if (month.length) return [await anyOf(index, word.typed, [...new Set([word.text, ...month])])];
    const term = await termOf(index, word, [all[at - 1], all[at + 1]]);
    const areUnknownInitials = !term.same.length && word.typed.includes(".");
    if (!areUnknownInitials) return [term];
    return (await Promise.all(reader.words(word.parts.join(" ")).map(termsOf))).flat();
  };
  const terms = await Promise.all([
    ...words.slice(0, MOST_WORDS).map(termsOf),
    ...spans.map(({ typed, years }) => anyOf(index, typed, years)),
  ]);
  return terms.flat();
}
