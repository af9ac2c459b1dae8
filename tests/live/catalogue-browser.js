// A browser that notes every error, broken request and axe-core violation that it meets.
//
// With SCREENSHOTS set to a folder, it leaves a picture of each page that it inspects.

import { existsSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import axe from "axe-core";
import puppeteer from "puppeteer-core";

const DESKTOP = { width: 1280, height: 900 };
export const PHONE = { width: 360, height: 740 };
/** A name, a colour scheme and a window for each way in which a page is audited. */
const LOOKS = [
  ["phone", "dark", PHONE],
  ["desktop", "light", DESKTOP],
];
const PATIENCE = 120_000;

const installed = (program) =>
  process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, program))
    .find(existsSync);

const LAUNCH = {
  chromium: {
    executablePath: installed("chromium"),
    args: ["--no-sandbox", "--disable-gpu", "--disable-quic", "--disable-background-networking"],
  },
  firefox: {
    browser: "firefox",
    executablePath: installed("firefox-esr") ?? installed("firefox"),
    // Firefox cannot be told to change schemes as it runs, so it sees the dark one throughout.
    extraPrefsFirefox: { "layout.css.prefers-color-scheme.content-override": 0 },
  },
};

/**
 * Requests for anything that starts with none of `allowed` are problems, and are not let out.
 * `answer` may return a response for a request, which then goes nowhere.
 * `delay` is given each request, and may return a promise for which that request waits.
 */
export async function open(name, allowed, { scripts = true, looks = LOOKS, delay, answer } = {}) {
  const browser = await puppeteer.launch({ ...LAUNCH[name], timeout: PATIENCE });
  const page = await browser.newPage();
  const problems = [];
  const problem = (text) => problems.push(`${page.url()}: ${text}`);
  page.setDefaultTimeout(PATIENCE);
  await page.setViewport(looks.at(-1)[2]);
  if (!scripts) await page.setJavaScriptEnabled(false);
  await page.setRequestInterception(true);
  page.on("request", async (request) => {
    const response = answer?.(request);
    if (response) return void request.respond(response).catch(() => {});
    const isAllowed = ["data:", "blob:", ...allowed].some((it) => request.url().startsWith(it));
    if (!isAllowed) problem(`requested ${request.url()}`);
    await delay?.(request);
    // It fails if the page has moved on.
    (isAllowed ? request.continue() : request.abort()).catch(() => {});
  });
  page.on("console", (line) => ["error", "warn"].includes(line.type()) && problem(line.text()));
  page.on("pageerror", (error) => problem(error.message));
  page.on("response", (reply) => reply.status() >= 400 && problem(`no ${reply.url()}`));
  page.on("dialog", (dialog) => (problem("a dialog opened"), dialog.dismiss()));

  /** Looks at the page in each of the `looks`. */
  async function audit(label) {
    await page.evaluate(axe.source);
    for (const [look, value, viewport] of looks) {
      if (name === "chromium") {
        await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
      }
      await page.setViewport(viewport);
      (await page.evaluate(violations)).forEach((found) => problem(`${look}: ${found}`));
      if (process.env.SCREENSHOTS) {
        const file = path.join(process.env.SCREENSHOTS, `${name}-${label}-${look}.png`);
        await page.screenshot({ path: file });
      }
    }
  }

  /** The first answer that is not false. It asks from outside, as a page may have no timers. */
  async function until(ask) {
    for (let tries = 0; tries < 600; tries++) {
      // A question fails while one page gives way to the next.
      const answer = await ask().catch(() => false);
      if (answer) return answer;
      await setTimeout(100);
    }
    throw new Error(`${page.url()}: waited in vain for ${ask}`);
  }

  return { browser, page, problems, audit, until };
}

async function violations() {
  const { violations } = await globalThis.axe.run({ resultTypes: ["violations"], preload: false });
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) found.push("wider than the window");
  for (const image of [...document.images].filter((it) => it.naturalWidth && it.width > 20)) {
    const stretch = image.width / image.height / (image.naturalWidth / image.naturalHeight);
    const isFilled = getComputedStyle(image).objectFit === "fill";
    if (isFilled && Math.abs(stretch - 1) > 0.05) found.push(`stretched: ${image.src}`);
  }
  return found;
}
