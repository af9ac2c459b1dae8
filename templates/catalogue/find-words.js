// Cuts text into words as the build does, by the tables that the index carries.
// For index 3.

/**
 * @typedef {[first: string, last: string][]} Ranges
 * @typedef {object} Rules
 * @property {number} longest
 * @property {string} apostrophes
 * @property {string} hyphens
 * @property {Ranges} ignored
 * @property {Record<string, string>} letters
 * @property {Ranges} unspaced
 * @property {string} zeros
 *
 * @typedef {object} Word
 * @property {string} text As the index has it.
 * @property {string} typed
 * @property {string[]} parts What apostrophes or the dots of initials divide it into.
 * @property {"spaced" | "pair" | "single" | "last"} kind Text in a script without spaces is
 *   cut into each `pair` of neighbours and its `last` character, unless it is a `single` character.
 */

/** @param {Ranges} ranges */
const characterClass = (ranges) => ranges.map((range) => range.join("-")).join("");

export class Reader {
  /** @param {Rules} rules */
  constructor(rules) {
    const unspaced = characterClass(rules.unspaced);
    const letter = `(?:(?![${unspaced}\\p{N}${rules.apostrophes}])[\\p{Alphabetic}\\p{M}])`;
    const run = `(?:(?=[${unspaced}])[\\p{Alphabetic}\\p{N}\\p{M}])+`;
    const initials = `${letter}(?:\\.${letter}(?!${letter}))+`;
    const lineEnd = `(?<=\\p{L})[${rules.hyphens.replace("-", "\\-")}] *[\\r\\n]\\s*(?=\\p{L})`;
    const word = `(?:\\p{N}+|${letter})${letter}*(?:(?:[${rules.apostrophes}]|${lineEnd})${letter}+)*`;
    this.rules = rules;
    this.pattern = new RegExp(`(${run})|${initials}|${word}`, "gu");
    // The build treats the break in a word at the end of a line as an apostrophe.
    this.apostrophe = new RegExp(`[${rules.apostrophes}]|${lineEnd}`, "gu");
    this.ignored = new RegExp(`[${characterClass(rules.ignored)}]`, "gu");
  }

  /**
   * With one kind of apostrophe and of digit, and without what is not typed.
   * @param {string} text
   */
  tidy(text) {
    const plain = text.replace(this.apostrophe, "'").normalize("NFKC").replace(this.ignored, "");
    return plain.replace(/\p{Nd}/gu, (digit) => {
      const values = Array.from(
        this.rules.zeros,
        (zero) => digit.charCodeAt(0) - zero.charCodeAt(0),
      );
      return String(values.find((value) => value >= 0 && value < 10) ?? digit);
    });
  }

  /**
   * Without case or accents.
   * @param {string} text
   */
  fold(text) {
    const short = [...text.toLowerCase()].slice(0, this.rules.longest).join("");
    const bare = short.normalize("NFD").replace(this.ignored, "");
    return Array.from(bare, (each) => this.rules.letters[each] ?? each)
      .join("")
      .normalize("NFC");
  }

  /**
   * @param {string} text
   * @returns {Word[]}
   */
  words(text) {
    return [...this.tidy(text).matchAll(this.pattern)].flatMap(([typed, isRun]) => {
      if (!isRun) {
        const parts = typed.split(/['.]/).map((part) => this.fold(part));
        const text = this.fold(typed.replace(/['.]/g, ""));
        return /** @type {Word[]} */ ([{ text, typed, parts, kind: "spaced" }]);
      }
      return [...typed].map((character, at, all) => {
        const typed = character + (all[at + 1] ?? "");
        const kind = at + 1 < all.length ? "pair" : at ? "last" : "single";
        return { text: this.fold(typed), typed, parts: [], kind };
      });
    });
  }

  /**
   * Where the text has any of the wanted words.
   * @param {string} text
   * @param {Set<string>} wanted
   * @returns {Generator<{start: number, end: number, word: string}>}
   */
  *find(text, wanted) {
    for (const { 0: found, index } of text.matchAll(this.pattern)) {
      let start = index;
      for (const { text, typed, parts, kind } of this.words(found)) {
        const [first] = typed;
        const forms = kind === "spaced" ? [text, ...parts] : [text, this.fold(first)];
        const word = forms.find((form) => wanted.has(form));
        const length =
          kind === "spaced" ? found.length : word === text ? typed.length : first.length;
        if (word) yield { start, end: start + length, word };
        if (kind !== "spaced") start += first.length;
      }
    }
  }
}
