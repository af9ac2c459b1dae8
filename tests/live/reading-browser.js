// Reads albums as a visitor does, and checks what is on the screen.
//
// node reading-browser.js SITE BROWSER

import assert from "node:assert/strict";
import { open } from "./catalogue-browser.js";

const [site, name] = process.argv.slice(2);
const largestCopies = [];
const delay = (request) => void (request.url().includes("/zoom/") && largestCopies.push(request.url()));
const { browser, page, problems, audit, until } = await open(name, [site], { delay });

const press = (key) => page.keyboard.press(key);
const text = (selector) => page.$eval(selector, (it) => it.textContent);
const OPEN = ".leaves > li:not([hidden])";
const shown = () => page.$eval(".stage img", (it) => it.getBoundingClientRect().toJSON());

async function visit(address) {
  await page.goto("about:blank");
  await page.goto(site + address);
  await page.waitForSelector("[aria-haspopup]");
}

/** Waits until this is the one page that is open, and some of its picture is in the window. */
const isAt = (number) =>
  until(() =>
    page.$$eval(
      `${OPEN} .picture`,
      ([picture, other], number) => {
        const { top, bottom, left, right } = picture.getBoundingClientRect();
        const isSeen = top < innerHeight && bottom > 0 && left >= 0 && right <= innerWidth;
        return !other && isSeen && picture.closest("li").id === `page-${number}`;
      },
      number,
    ),
  );

const hasFocus = async (selector) =>
  assert(await page.$eval(selector, (it) => it === document.activeElement), selector);

async function thePageStaysWhenTheWindowChanges() {
  await visit("items/album.html#page-17");
  for (const [width, height] of [[850, 900], [412, 915], [915, 412], [1280, 900]]) {
    await page.setViewport({ width, height });
    await isAt(17);
  }
  const { height } = await (await page.$(`${OPEN} img`)).boundingBox();
  assert(height > 780, `the picture is ${height} high`);
  assert((await text(".citation")).endsWith(` Page 17. ${site}items/album.html#page-17`));
  assert.match(await page.$eval(".ask", (it) => it.href), /album\.html%23page-17$/);
  await audit("album");
}

async function theOpenPageIsInSightAndHasTheFocus() {
  await visit("items/album.html");
  await page.click(`${OPEN} summary`);
  await audit("transcript");
  await page.click(".turn .next");
  await isAt(2);
  await page.click(".turn .previous");
  await page.evaluate(() => scrollTo(0, 3000));
  await press("ArrowRight");
  await isAt(2);
  await hasFocus(`${OPEN} .picture`);
  await press("Tab");
  await hasFocus(`${OPEN} .file`);
  await page.focus(".turn input");
  await page.keyboard.type("12\n");
  await isAt(12);
  await hasFocus(`${OPEN} .picture`);
}

async function theFullScreenZoomsAndTurns() {
  assert.deepEqual(largestCopies, []);
  await press("Enter");
  await page.waitForSelector('.stage img[src$="/zoom/album/12.png.jpg"]');
  assert.equal(largestCopies.length, 1);
  await audit("full-screen");
  const whole = (await shown()).width;
  const zoomsIn = async (act) => {
    await act();
    await until(async () => (await shown()).width > whole * 1.2);
    await press("0");
    assert.equal(Math.round((await shown()).width), Math.round(whole));
  };
  await zoomsIn(() => press("+"));
  await zoomsIn(() => page.click("button[name=in]"));
  await zoomsIn(async () => (await page.mouse.move(640, 400), page.mouse.wheel({ deltaY: -120 })));
  await zoomsIn(() => page.mouse.click(640, 400, { count: 2 }));
  await zoomsIn(async () => {
    for (const key of "+++") await press(key);
    const { x, y } = await shown();
    await press("ArrowRight");
    await page.mouse.down();
    await page.mouse.move(640, 450);
    await page.mouse.up();
    const moved = await shown();
    assert.deepEqual([moved.x - x, moved.y - y].map(Math.round), [-100, 50]);
    await audit("enlarged");
  });
  await press("ArrowRight");
  await page.click("button[name=next]");
  await page.waitForSelector('.stage img[src$="/zoom/album/14.png.jpg"]');
  await press("Escape");
  await isAt(14);
  await until(() => page.$eval(`${OPEN} .picture`, (it) => it === document.activeElement));
}

async function arabicTurnsTheOtherWay() {
  await visit("items/arabic.html");
  await press("ArrowLeft");
  await isAt(2);
  await audit("arabic");
  await press("Enter");
  await press("ArrowLeft");
  assert.equal(await text(".paging span"), "3 / 20");
}

async function fingersPinchAndSwipe() {
  await page.setViewport({ width: 412, height: 915, hasTouch: true });
  await visit("items/album.html#page-2");
  await page.tap(`${OPEN} img`);
  await page.waitForSelector(".stage img");
  const drag = async (...ways) => {
    const fingers = [];
    for (const [from] of ways) fingers.push(await page.touchscreen.touchStart(from, 450));
    for (const [index, [, to]] of ways.entries()) await fingers[index].move(to, 450);
    for (const finger of fingers) await finger.end();
  };
  await drag([300, 100]);
  await until(async () => (await text(".paging span")) === "3 / 20");
  await drag([180, 130], [230, 280]);
  await until(async () => Math.round((await shown()).width) === 412 * 3);
  await drag([300, 100]);
  assert.equal(await text(".paging span"), "3 / 20");
}

async function otherItemsAreAccessible() {
  for (const item of ["index", "film", "closed", "photo"]) {
    await page.goto(`${site}items/${item}.html`);
    await audit(item);
  }
  await page.click(".picture");
  await page.waitForSelector(".stage img");
}

try {
  await thePageStaysWhenTheWindowChanges();
  await theOpenPageIsInSightAndHasTheFocus();
  await theFullScreenZoomsAndTurns();
  await arabicTurnsTheOtherWay();
  if (name === "chromium") await otherItemsAreAccessible().then(fingersPinchAndSwipe);
  assert.deepEqual(problems, []);
} finally {
  await browser.close();
}
