// Visits a catalogue, and prints what it saw as JSON.
//
// node catalogue-visit.js '{"site": ..., "browser": ..., "walk": {...}, "pages": [...], ...}'

import { open, PHONE } from "./catalogue-browser.js";

const task = JSON.parse(process.argv[2]);
const { site, browser: name = "chromium", pages = [], scripts = true } = task;
const { browser, page, problems, audit, until } = await open(name, [site], { scripts });
const seen = { problems, pages: [] };

const text = (selector) => page.evaluate((it) => document.querySelector(it).innerText, selector);
const settled = () => page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));

/** Waits for a whole page at another path than `from`. Firefox may have an empty one first. */
function arrival(from = "") {
  const hasArrived = (from) =>
    location.pathname !== from &&
    document.readyState === "complete" &&
    document.querySelector("main") !== null;
  return until(() => page.evaluate(hasArrived, from));
}

async function inspect(label) {
  await arrival();
  if (scripts) await settled();
  seen.pages.push({ url: page.url(), heading: await text("h1"), text: await text("main") });
  if (scripts) await audit(label);
}

async function follow(selector) {
  const link = await page.waitForSelector(selector);
  const from = await page.evaluate(() => location.pathname);
  await link.click();
  await arrival(from);
}

/** From the home page to a set and an item, and then by the search to another. */
async function walk({ set, query }) {
  await page.goto(site);
  await inspect("home");
  await follow(`.shelves a[href$="/${set}.html"]`);
  await inspect("set");
  await follow(".card a");
  await inspect("item");
  if (!query) return;
  await follow(".brand");
  await page.type("input[type=search]", query);
  await follow("form button");
  await page.waitForSelector("main .card a");
  await inspect("search");
  await follow("main .card a");
  seen.found = await text("h1");
}

/** The number of the page of an album that is open, once another has come to rest there. */
function turnedFrom(before) {
  return until(async () => {
    const number = await page.$eval(".leaves", (row) => {
      const left = (it) => it.getBoundingClientRect().left;
      const isOpen = (leaf) => !leaf.hidden && Math.abs(left(leaf) - left(row)) < 2;
      return [...row.children].findIndex(isOpen) + 1;
    });
    return number !== before && number;
  });
}

async function swipe() {
  await page.$eval(".leaves", (row) => row.scrollIntoView());
  const { y } = await (await page.$(".leaves")).boundingBox();
  await page.touchscreen.touchStart(320, y + 100);
  for (let x = 300; x > 30; x -= 30) await page.touchscreen.touchMove(x, y + 100);
  await page.touchscreen.touchEnd();
}

/** The page that is open after each way of turning. */
async function leaf(album) {
  const turns = {};
  let now = 1;
  const turn = async (way, act) => (await act(), (turns[way] = now = await turnedFrom(now)));
  await page.goto(site + album);
  if (!scripts) await page.focus(".leaves");
  await turn("key", () => page.keyboard.press("ArrowRight"));
  if (scripts) await turn("button", () => page.click(".turn .next"));
  await turn("thumbnail", () => page.click(".strip a"));
  if (name === "chromium") {
    await page.setViewport({ ...PHONE, hasTouch: true });
    await turn("swipe", swipe);
  }
  await page.goto(site);
  now = 1;
  await turn("address", () => page.goto(`${site}${album}#page-3`));
  return turns;
}

/** The first caption, once the recording has been played past its start. */
async function play(address) {
  await page.goto(site + address);
  await page.$eval("video", (video) => ((video.muted = true), video.play()));
  const cue = await page.waitForFunction(() => {
    const { currentTime, textTracks } = document.querySelector("video");
    return currentTime > 0 && textTracks[0].mode === "showing" && textTracks[0].cues[0]?.text;
  });
  return cue.jsonValue();
}

async function copy(address) {
  await browser.defaultBrowserContext().overridePermissions(site, ["clipboard-read", "clipboard-sanitized-write"]);
  await page.goto(site + address);
  await page.click("button.copy");
  await page.waitForFunction(() => document.querySelector("button.copy").innerText === "Copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** How many pictures a list has, and its bytes when all of them have been loaded. */
async function weigh(address) {
  await page.setCacheEnabled(false);
  await page.goto(site + address);
  return page.evaluate(async () => {
    const images = [...document.querySelectorAll(".card img[loading=lazy]")];
    await Promise.all(images.map((image) => ((image.loading = "eager"), image.decode())));
    const loads = ["navigation", "resource"].flatMap((it) => performance.getEntriesByType(it));
    return { pictures: images.length, bytes: loads.reduce((sum, it) => sum + it.transferSize, 0) };
  });
}

/** On a phone: the lines that a table's word takes, and whether an arrow key scrolls the table. */
async function table(address) {
  await page.setViewport(PHONE);
  await page.goto(site + address);
  const lines = await page.$eval("td", (cell) => {
    const word = document.createRange();
    word.selectNodeContents(cell);
    return word.getClientRects().length;
  });
  await page.focus(".scrolls");
  await page.keyboard.press("ArrowRight");
  return { lines, scrolls: await until(() => page.$eval(".scrolls", (it) => it.scrollLeft > 0)) };
}

try {
  if (task.walk) await walk(task.walk);
  for (const address of pages) {
    await page.goto(site + address);
    await inspect(address.replace(/\W+/g, "-"));
  }
  for (const step of [weigh, play, copy, leaf, table].filter((step) => task[step.name])) {
    seen[step.name] = await step(task[step.name]);
  }
} finally {
  await browser.close();
}
console.log(JSON.stringify(seen));
