// Shows a result, with the words by which it was found.
// For index 3.

import { cardOf, fetchText } from "./find-files.js";
import { make } from "./search-html.js";

/**
 * @typedef {import("./find-files.js").Index} Index
 * @typedef {import("./find-words.js").Reader} Reader
 * @typedef {{words: string[], name: string}} Match A word of the query, as the item has it. `name`
 *   is shown if no passage can be.
 */

const MOST_PASSAGES = 3;
/** How many characters a passage has before its word, and after it. */
const [BEFORE, AFTER] = [45, 85];
/** The terms that the build adds for a date: its years, its decades and its month. */
const TIME = /^\d{1,4}(s|month)?$/;

/** Marks the words of the query in the texts of one item, and keeps track of those not yet seen. */
class Marker {
  /**
   * @param {Reader} reader
   * @param {Match[]} matches
   */
  constructor(reader, matches) {
    this.reader = reader;
    this.wanted = new Set(matches.flatMap(({ words }) => words));
    this.unseen = matches;
  }

  /** @param {string} text */
  mark(text) {
    const content = [];
    let done = 0;
    for (const { start, end, word } of this.reader.find(text, this.wanted)) {
      this.unseen = this.unseen.filter(({ words }) => !words.includes(word));
      content.push(
        text.slice(done, start),
        make("mark", {}, [text.slice(Math.max(start, done), end)]),
      );
      done = end;
    }
    return [...content, text.slice(done)];
  }

  /**
   * The stretch of the text around the first word that is not yet seen.
   * @param {string} text
   */
  passage(text) {
    const [found] = this.reader.find(text, new Set(this.unseen.flatMap(({ words }) => words)));
    if (!found) return undefined;
    const [from, to] = [Math.max(0, found.start - BEFORE), found.end + AFTER];
    const [before, after] = [text.slice(from, found.start), text.slice(found.end, to)];
    const start = from ? before.replace(/^(\S*\s|.)/su, "…") : before;
    const end = to < text.length ? after.replace(/(\s\S*|.)$/su, "…") : after;
    return this.mark(start + text.slice(found.start, found.end) + end);
  }
}

/**
 * @param {string | undefined} label
 * @param {(Node | string)[]} content
 */
const matchLine = (label, content) =>
  make("div", { className: "match", dir: "auto" }, [
    label ? make("span", {}, [`${label}: `]) : "",
    ...content,
  ]);

/**
 * Lines that show the words that the card does not have. They are read from the item's page,
 * because cards with every value would make a search fetch several times as much.
 * @param {string} html
 * @param {Marker} marker
 */
function passages(html, marker) {
  const page = new DOMParser().parseFromString(html, "text/html");
  /** @type {HTMLElement[]} */
  const lines = [];
  let label;
  for (const part of page.querySelectorAll("main :is(h1, dt, dd, p, figcaption > bdi, li > a, img)")) {
    const text = (part.getAttribute("alt") ?? part.textContent ?? "").trim();
    if (part.matches("dt")) label = text;
    while (!part.matches("dt") && marker.unseen.length && lines.length < MOST_PASSAGES) {
      const [unseen, passage] = [marker.unseen.length, marker.passage(text)];
      if (!passage || marker.unseen.length === unseen) break;
      lines.push(matchLine(part.matches("dd") ? label : undefined, passage));
    }
  }
  return lines;
}

/**
 * The same elements as card.html, or nothing for an item that has just been withdrawn.
 * @param {Index} index
 * @param {Reader} reader
 * @param {number} documentId
 * @param {import("./find-terms.js").Term[]} terms
 * @param {string} untitled
 */
export async function showCard(index, reader, documentId, terms, untitled) {
  const card = await cardOf(index, documentId);
  if (!card) return "";
  const [texts, [titleLang, summaryLang], hasFileText] = card;
  const [path, title, names, date, summary, thumbnail, sign] = texts;
  const matches = terms.map(({ typed, same, longer }) => {
    const forms = [...same, ...longer].filter(({ documentIds }) =>
      documentIds.includes(documentId),
    );
    const words = forms.flatMap(({ word }) => word.split(" "));
    return { words, name: forms.find(({ word }) => !TIME.test(word))?.word ?? typed };
  });
  const marker = new Marker(
    reader,
    matches.filter(({ words }) => words.length),
  );
  /** @param {string} lang */
  const inLanguage = (lang) => (lang ? { dir: "auto", lang } : { dir: "auto" });
  const link = make(
    "a",
    { href: path, ...inLanguage(titleLang) },
    title ? marker.mark(title) : [untitled],
  );
  const [when, who] = [date, names].map((text) => make("bdi", {}, marker.mark(text)));
  const about = summary && make("p", inLanguage(summaryLang), marker.mark(summary));
  // If the item's page cannot be fetched, the words are still named.
  const html = marker.unseen.length ? await fetchText(path, "no-cache").catch(() => "") : "";
  const lines = html ? passages(html, marker) : [];
  const isInFile = hasFileText && html && lines.length < MOST_PASSAGES;

  const rest = marker.unseen.filter(({ words }) => !date || !words.some((word) => TIME.test(word)));
  if (rest.length < marker.unseen.length) when.replaceChildren(make("mark", {}, [date]));
  const named = rest.map(({ name }) => name);
  const marks = [...new Set(named)].flatMap((word) => [" ", make("mark", {}, [word])]);
  if (marks.length)
    lines.push(matchLine(isInFile ? index.words.in_file : index.words.matched, marks));
  return make("li", { className: "card" }, [
    thumbnail && make("img", { src: `./${thumbnail}`, alt: "" }),
    sign && make("span", { className: `sign ${sign}` }, [index.signs[sign]]),
    link,
    about,
    ...lines,
    make("div", { className: "byline" }, [when, " ", who]),
  ]);
}
