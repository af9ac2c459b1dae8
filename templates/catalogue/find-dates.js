// Reads the names of months and the spans of years in a query.
// For index 3.

const SHORTEST_ABBREVIATION = 3;
const MOST_YEARS = 500;
/** Two years, but not a part of a date such as `1910-05-17` or of a longer number. */
const SPAN =
  /(?<![\p{L}\d./-])([12]\d{3})\s*(?:\p{Pd}+|\/|to)\s*([12]\d{3}|\d\d)(?![\p{L}\d]|[./-]\d)/giu;

/**
 * Each name of each month, in English and in the reader's language.
 * @param {import("./find-words.js").Reader} reader
 * @param {string} language
 */
export function monthNames(reader, language) {
  const names = [];
  for (const locale of new Set(["en", language])) {
    // Some languages have another form beside a day.
    for (const day of /** @type {const} */ ([undefined, "numeric"])) {
      const format = new Intl.DateTimeFormat(locale, { month: "long", day, calendar: "gregory" });
      for (let month = 1; month <= 12; month++) {
        const parts = format.formatToParts(new Date(2000, month - 1, 15));
        const name = parts.find(({ type }) => type === "month")?.value ?? "";
        if (/\p{L}/u.test(name)) names.push({ name: reader.fold(name), month });
      }
    }
  }
  return names;
}

/**
 * The index's keys for the month that a word names, or none. The build indexes a date in December
 * as `12month`.
 * @param {ReturnType<typeof monthNames>} names
 * @param {string} word
 * @param {boolean} mayBeShort Whether the word may be an abbreviation, such as `Sept`.
 */
export function monthKeys(names, word, mayBeShort) {
  let meant = names.filter(({ name }) => name === word);
  if (!meant.length && mayBeShort && word.length >= SHORTEST_ABBREVIATION) {
    meant = names.filter(({ name }) => name.startsWith(word));
  }
  return [...new Set(meant.flatMap(({ name, month }) => [name, `${month}month`]))];
}

/**
 * Takes spans such as `1900-1910` and `1914–18` out of the text.
 * @param {string} text
 */
export function takeSpans(text) {
  /** @type {{typed: string, years: string[]}[]} */
  const spans = [];
  const rest = text.replace(SPAN, (typed, start, end) => {
    const [first, last] = [Number(start), Number(start.slice(0, 4 - end.length) + end)];
    const isMonth = Number(end) <= 12;
    if (isMonth || last <= first || last - first > MOST_YEARS) return typed;
    const years = Array.from({ length: last - first + 1 }, (_, at) => String(first + at));
    spans.push({ typed, years });
    return " ";
  });
  return { spans, rest };
}
