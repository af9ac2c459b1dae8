// Shows one page of an album at a time, and names it in the address and the citation.

import { isShortcut, onSwipe, part, setUsable } from "./viewer-parts.js";

export class Album {
  /** The place of the open page, from 0. */
  open = 0;

  /** @param {HTMLElement} leaves */
  constructor(leaves) {
    this.leaves = leaves;
    this.pages = /** @type {HTMLElement[]} */ ([...leaves.children]);
    this.bar = part(document, ".turn");
    this.strip = part(document, ".strip");
    this.thumbnails = [...this.strip.querySelectorAll("a")];
    this.number = /** @type {HTMLInputElement} */ (part(this.bar, "input"));
    /** The step to the page on the right: -1 in a book that is read from the right. */
    this.rightward = getComputedStyle(leaves).direction === "rtl" ? -1 : 1;
    this.cite = pageCiter();

    this.bar.hidden = false;
    leaves.removeAttribute("tabindex");
    leaves.classList.add("single");
    this.#listen();
    this.#show();
    this.#followAddress();
  }

  /**
   * Opens a page, if there is one at that place, and returns whether there is.
   * @param {number} index
   */
  turnTo(index) {
    const page = this.pages[index];
    if (!page) return false;
    // Someone who reads a transcript wants the next page's too.
    const [earlier, transcript] = [this.pages[this.open], page].map((it) => it.querySelector("details"));
    if (earlier && transcript) transcript.open = earlier.open;
    this.open = index;
    this.#show();
    const name = `${this.leaves.dataset.page} ${index + 1}`;
    part(this.bar, "[role=status]").textContent = name;
    this.cite(name, `#${page.id}`);
    history.replaceState(null, "", `#${page.id}`);
    return true;
  }

  /** Scrolls to the open page, unless the whole of its picture can be seen. */
  bringIntoSight() {
    const { top, bottom } = part(this.pages[this.open], ".picture").getBoundingClientRect();
    const isBarHidden = this.bar.getBoundingClientRect().top < 0;
    if (isBarHidden || top < 0 || bottom > innerHeight) this.bar.scrollIntoView();
  }

  focus() {
    part(this.pages[this.open], ".picture").focus({ preventScroll: true });
    this.bringIntoSight();
  }

  #show() {
    const { open, pages, strip, thumbnails } = this;
    pages.forEach((page, index) => (page.hidden = index !== open));
    thumbnails.forEach((link, index) => {
      link.setAttribute("aria-current", `${index === open}`);
      // One press of Tab passes the row, however many pages there are.
      link.tabIndex = index === open ? 0 : -1;
    });
    this.number.value = `${open + 1}`;
    setUsable(part(this.bar, ".previous"), open > 0);
    setUsable(part(this.bar, ".next"), open < pages.length - 1);
    pages[open + 1]?.querySelector("img")?.setAttribute("loading", "eager");
    const [link, row] = [thumbnails[open], strip].map((it) => it.getBoundingClientRect());
    strip.scrollBy({ left: link.x + link.width / 2 - (row.x + row.width / 2) });
  }

  #followAddress() {
    if (this.turnTo(this.pages.findIndex((page) => `#${page.id}` === location.hash))) {
      this.bringIntoSight();
    }
  }

  #listen() {
    // A button keeps the focus, so that it can be pressed again.
    const step = (/** @type {number} */ by) => this.turnTo(this.open + by) && this.bringIntoSight();
    const goTo = (/** @type {number} */ index) => this.turnTo(index) && this.focus();
    part(this.bar, ".previous").addEventListener("click", () => step(-1));
    part(this.bar, ".next").addEventListener("click", () => step(1));
    onSwipe(this.leaves, (side) => step(side * this.rightward));
    addEventListener("hashchange", () => this.#followAddress());
    this.number.addEventListener("focus", () => this.number.select());
    // A phone's keypad may have no Enter, so leaving the box also turns the page.
    this.number.addEventListener("change", () => this.turnTo(this.number.valueAsNumber - 1));
    part(this.bar, "form").addEventListener("submit", (event) => {
      event.preventDefault();
      goTo(this.number.valueAsNumber - 1);
    });
    this.thumbnails.forEach((link, index) =>
      link.addEventListener("click", (event) => {
        event.preventDefault();
        goTo(index);
      }),
    );
    document.addEventListener("keydown", (event) => {
      const side = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const isTaken = /** @type {Element} */ (event.target).closest("input, textarea, audio, video");
      if (!side || isTaken || isShortcut(event) || event.shiftKey) return;
      if (document.querySelector("dialog[open]")) return;
      event.preventDefault();
      goTo(this.open + side * this.rightward);
    });
  }
}

/** Returns a function that makes the citation, and the email to the archive, name a page. */
function pageCiter() {
  const [citation, copy, ask] = [".citation", ".citation + .copy", "a.ask"].map((selector) =>
    document.querySelector(selector),
  );
  const [whole, copyLabel] = [citation, copy].map((it) => it?.textContent ?? "");
  const [, work, address = ""] = whole.match(/^(.*?)\s*(https?:\/\/\S+)?\s*$/s) ?? [];
  // A DOI, or another site's page, may not know our numbers of pages.
  const isOurs = address === document.querySelector("link[rel=canonical]")?.getAttribute("href");
  const email = ask?.getAttribute("href");
  return (/** @type {string} */ name, /** @type {string} */ hash) => {
    citation?.replaceChildren(`${work} ${name}. ${address}${isOurs ? hash : ""}`);
    copy?.replaceChildren(copyLabel);
    // The email's text comes last in the link, and ends with the item's address.
    ask?.setAttribute("href", email + encodeURIComponent(hash));
  };
}
