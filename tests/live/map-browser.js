// Uses the map in a browser, and prints what it saw. The test itself answers the requests for
// Leaflet and for tiles, so none leaves this computer.

import { readFileSync } from "node:fs";
import { PHONE, open } from "./catalogue-browser.js";

const { site, browser: name = "chromium", tiles, steps, isAltered } = JSON.parse(process.argv[2]);
const leaflet = new URL("../../node_modules/leaflet/", import.meta.url);
const { version } = JSON.parse(readFileSync(new URL("package.json", leaflet)));
const LIBRARY = `https://unpkg.com/leaflet@${version}/`;
const TILE = `<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256">
  <path d="M0 0h256v256H0z" fill="#dfe8d8" stroke="#bcc9b4"/></svg>`;

/** Each request to another site, with its Referer. */
const outward = [];

function answer(request) {
  const url = request.url();
  if (!url.startsWith(LIBRARY) && !url.startsWith(tiles)) return undefined;
  outward.push([url, request.headers().referer ?? ""]);
  if (url.startsWith(tiles)) return { contentType: "image/svg+xml", body: TILE };
  return {
    contentType: url.endsWith(".css") ? "text/css" : "text/javascript",
    headers: { "Access-Control-Allow-Origin": "*" },
    body: readFileSync(new URL(url.slice(LIBRARY.length), leaflet), "utf8") + (isAltered ? " " : ""),
  };
}

const { browser, page, problems, audit, until } = await open(name, [site], { answer });
const texts = (selector) => page.$$eval(selector, (all) => all.map((it) => it.textContent));
const markers = () => page.$$eval(".map-marker button", (all) => all.map((it) => it.ariaLabel));
const focused = () =>
  page.evaluate(() => document.activeElement.id || document.activeElement.ariaLabel || document.activeElement.textContent);
const isAtRest = () => page.evaluate(() => !document.querySelector(".leaflet-zoom-anim, .leaflet-pan-anim"));

/** Does something that changes the markers, and waits until it has. */
async function move(action) {
  const before = String(await markers());
  await action();
  await until(async () => String(await markers()) !== before && isAtRest());
}

async function tabTo(selector) {
  for (let presses = 0; presses < 300; presses++) {
    await page.keyboard.press("Tab");
    if (await page.evaluate((it) => document.activeElement.matches(it), selector)) return;
  }
  throw new Error(`the Tab key does not reach ${selector}`);
}

const STEPS = {
  /** Looks at a page, and returns what has been asked of other sites so far. */
  async look(path) {
    await page.goto(site + path, { waitUntil: "networkidle0" });
    await audit(path.replace(/\W/g, "-"));
    return [...outward];
  },

  /** From the map's button to the first item of its first place, with the keyboard alone. */
  async keyboard() {
    await tabTo("#map-offer button");
    await move(() => page.keyboard.press("Enter"));
    const seen = { focusAtFirst: await focused(), markers: await markers() };
    await audit("map-shown");
    // The audit narrows the window, and markers that fell out of sight return a moment after it.
    await until(async () => (await markers()).length === seen.markers.length);
    for (;;) {
      await tabTo(".map-marker button");
      if (!(await page.$(".several:focus"))) break;
      await move(() => page.keyboard.press("Enter"));
    }
    seen.chosen = await focused();
    await page.keyboard.press("Enter");
    await page.waitForSelector("#map-items:focus li");
    seen.items = await texts("#map-items li a");
    await page.keyboard.press("Escape");
    seen.afterEscape = await focused();
    await page.keyboard.press("Enter");
    await page.waitForSelector("#map-items:focus li");
    await audit("map-chosen");
    await page.focus("#map-items");
    await tabTo("#map-items a");
    await Promise.all([page.waitForNavigation(), page.keyboard.press("Enter")]);
    return { ...seen, opened: (await texts("h1"))[0] };
  },

  /** Taps the marker with this label on a phone, and returns the items that come into sight. */
  async tap(label) {
    await page.setViewport({ ...PHONE, hasTouch: true });
    await page.goto(`${site}browse/map.html`);
    await move(() => page.tap("#map-offer button"));
    await page.tap(`.map-marker [aria-label^="${label}"]`);
    await page.waitForSelector("#map-items li");
    await until(() => page.$$eval("#map-items img", (all) => all.every((it) => it.naturalWidth)));
    const isInSight = await (await page.$("#map-items li")).isIntersectingViewport();
    return { isInSight, items: await texts("#map-items li a"), pictures: (await texts("#map-items img")).length };
  },

  /** Presses the button when Leaflet cannot be had. */
  async fail() {
    await page.goto(`${site}browse/map.html`);
    await page.click("#map-offer button");
    await page.waitForFunction(() => document.querySelector("#map-status").textContent.includes("not"));
    return { status: (await texts("#map-status"))[0], hasRun: await page.evaluate(() => "L" in globalThis) };
  },

  /** The markers at first and after each step inwards, with the longest that the page was busy. */
  async crowd() {
    await page.goto(`${site}browse/map.html`);
    await page.evaluate(() => {
      globalThis.busy = [0];
      const note = (list) => globalThis.busy.push(...list.getEntries().map((it) => it.duration));
      new PerformanceObserver(note).observe({ type: "longtask" });
    });
    const start = performance.now();
    await move(() => page.click("#map-offer button"));
    const [untilShown, views] = [performance.now() - start, [await markers()]];
    for (let step = 0; step < 4; step++) {
      await move(() => page.keyboard.press("Equal"));
      views.push(await markers());
    }
    return { views, untilShown, longestTask: await page.evaluate(() => Math.max(...globalThis.busy)) };
  },
};

const seen = { problems, outward, steps: [] };
try {
  for (const [step, argument] of steps) seen.steps.push(await STEPS[step](argument));
} finally {
  await browser.close();
}
console.log(JSON.stringify(seen));
