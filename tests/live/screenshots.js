// Photographs the editor and its preview of the catalogue, for screenshots.py.
//
// node screenshots.js '{"editor": ..., "spreadsheet": ..., "folder": ...}'

import path from "node:path";
import { sitDown } from "./editor-browser.js";

const WIDTH = 1200;
const task = JSON.parse(process.argv[2]);

async function photograph({ page, until }, name, height = 800) {
  await page.setViewport({ width: WIDTH, height });
  await page.mouse.move(0, 0);
  await page.evaluate(() => (document.activeElement.blur(), window.scrollTo(0, 0)));
  const picturesHaveLoaded = () =>
    [...document.images].every((it) => it.complete || !it.checkVisibility() || it.getBoundingClientRect().top > innerHeight);
  await until(() => page.evaluate(picturesHaveLoaded));
  await page.screenshot({ path: path.join(task.folder, `${name}.png`) });
}

/** Returns the address of the preview. */
async function photographEditor(volunteer) {
  const { page, leave, follow, pickFiles } = volunteer;
  const openScreen = (path, awaited) => follow(`header nav a[href="${path}"]`, awaited);
  // Publish waits for the copies of the scans, which the other screens then show.
  await page.goto(task.editor);
  await openScreen("/publish", 'form[action="/publish"]');
  await photograph(volunteer, "editor-publish");
  await openScreen("/");
  await photograph(volunteer, "editor-items");
  await follow('tbody a[href^="/item?"][href*="mill-bridge"]');
  await photograph(volunteer, "editor-item");
  await openScreen("/add");
  await leave(() => pickFiles("#sheet", [task.spreadsheet]));
  await photograph(volunteer, "editor-add", 700);
  await openScreen("/site");
  await photograph(volunteer, "editor-look");
  await follow('main nav a[href$="address"]');
  await photograph(volunteer, "editor-site");
  return page.$eval("header a.outward", (link) => link.href);
}

async function photographCatalogue(visitor, preview) {
  const { page, arrival, follow, press } = visitor;
  await page.goto(preview);
  await arrival('main a[href*="mill-bridge"]');
  await photograph(visitor, "catalogue-home", 960);
  await page.goto(new URL("/items/mill-bridge.html", preview).href);
  await photograph(visitor, "catalogue-item", 1400);
  await page.goto(preview);
  await follow('main a[href*="minutes"]');
  await press("a.picture");
  await page.waitForSelector(".stage img");
  await photograph(visitor, "catalogue-full-screen");
}

async function inBrowser(address, work) {
  const session = await sitDown("chromium", address, "mouse");
  try {
    return await work(session, address);
  } finally {
    await session.browser.close();
  }
}

const preview = await inBrowser(task.editor, photographEditor);
await inBrowser(preview, photographCatalogue);
