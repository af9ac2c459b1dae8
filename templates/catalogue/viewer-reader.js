// Shows a picture full screen. Its largest copy is fetched only here.

import { isShortcut, onSwipe, part, setUsable } from "./viewer-parts.js";
import { Zoom } from "./viewer-zoom.js";

/** How much a button or a key enlarges. */
const ZOOM_STEP = 1.5;
/** How many pixels an arrow key moves an enlarged picture. */
const PAN_STEP = 100;

/**
 * @param {HTMLDialogElement} dialog
 * @param {import("./viewer-album.js").Album} [album]
 */
export function attachReader(dialog, album) {
  const links = /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll("a.picture")]);
  const [stage, paging] = [part(dialog, ".stage"), part(dialog, ".paging")];
  const button = (/** @type {string} */ name) => part(dialog, `button[name=${name}]`);
  const zoom = new Zoom(stage, () => {
    ["out", "fit"].forEach((name) => setUsable(button(name), zoom.isEnlarged));
    setUsable(button("in"), zoom.canEnlarge);
  });
  const rightward = album?.rightward ?? 1;
  /** @type {HTMLImageElement | undefined} */
  let largest;

  /** The copy that the page already has stands in until the largest has arrived. */
  function show() {
    const index = album?.open ?? 0;
    const [link, small] = [links[index], /** @type {HTMLImageElement} */ (part(links[index], "img"))];
    const [width, height] = ["width", "height"].map((name) => Number(small.getAttribute(name)));
    const copy = (/** @type {string} */ src) =>
      Object.assign(new Image(), { src, alt: small.alt, draggable: false });
    // This ends the download of a page that the reader has left.
    largest?.removeAttribute("src");
    stage.replaceChildren(copy(small.src));
    zoom.start(Number(link.dataset.width ?? width), width / height);
    const wanted = (largest = link.dataset.width ? copy(link.href) : undefined);
    wanted?.addEventListener("load", () => wanted === largest && stage.replaceChildren(wanted));
    part(paging, "[role=status]").textContent = `${index + 1} / ${links.length}`;
    setUsable(button("previous"), index > 0);
    setUsable(button("next"), index < links.length - 1);
  }

  const turn = (/** @type {number} */ by) => album?.turnTo(album.open + by) && show();
  const sideways = (/** @type {number} */ side) =>
    zoom.isEnlarged ? zoom.pan(-side * PAN_STEP, 0) : turn(side * rightward);
  const actions = {
    previous: () => turn(-1),
    next: () => turn(1),
    out: () => zoom.by(1 / ZOOM_STEP),
    in: () => zoom.by(ZOOM_STEP),
    fit: () => zoom.fit(),
    close: () => dialog.close(),
  };
  /** @type {Record<string, () => unknown>} */
  const keys = {
    "+": actions.in,
    "=": actions.in,
    "-": actions.out,
    0: actions.fit,
    PageUp: actions.previous,
    PageDown: actions.next,
    ArrowLeft: () => sideways(-1),
    ArrowRight: () => sideways(1),
    ArrowUp: () => zoom.pan(0, PAN_STEP),
    ArrowDown: () => zoom.pan(0, -PAN_STEP),
  };

  paging.hidden = !album;
  paging.dir = rightward > 0 ? "ltr" : "rtl";
  Object.entries(actions).forEach(([name, act]) => button(name).addEventListener("click", act));
  onSwipe(stage, (side) => zoom.isEnlarged || turn(side * rightward));
  dialog.addEventListener("keydown", (event) => {
    if (!keys[event.key] || isShortcut(event)) return;
    event.preventDefault();
    keys[event.key]();
  });
  dialog.addEventListener("close", () => album?.focus());
  // The picture of a PDF has no width, and stays a link to the PDF.
  for (const link of links.filter((it) => it.dataset.width)) {
    link.setAttribute("aria-haspopup", "dialog");
    link.dataset.hint = dialog.getAttribute("aria-label") ?? "";
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      dialog.showModal();
      stage.focus();
      show();
    });
  }
}
