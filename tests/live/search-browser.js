// Searches a catalogue in a browser, and prints what it saw as JSON.
//
// node search-browser.js '{"site": ..., "searches": ["q=mill"], "audits": [...], "steps": [...]}'

import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { open } from "./catalogue-browser.js";

const task = JSON.parse(process.argv[2]);
const { site, searches = [], audits = [], steps = [], scripts = true } = task;
const { browser, page, problems, audit } = await open(task.browser ?? "chromium", [site], {
  scripts,
});

/** What the search page shows once it has its answer. */
async function results() {
  await page.waitForSelector("#results[aria-busy=false]");
  return page.evaluate(() => {
    const texts = (within, selector) =>
      [...within.querySelectorAll(selector)].map((part) => part.textContent);
    const entries = [...document.querySelectorAll("#results > li")];
    const cards = entries.filter((entry) => entry.matches(".card"));
    const partial = entries.findIndex((entry) => entry.matches(".partial"));
    return {
      address: location.search,
      box: document.querySelector("input[name=q]").value,
      top: Math.round(scrollY),
      status: document.querySelector("#status").textContent,
      ids: cards.map((card) => card.querySelector("a").href.match(/([^/]*)\.html$/)[1]),
      complete: partial < 0 ? cards.length : partial,
      marks: cards.map((card) => texts(card, "mark")),
      signs: cards.flatMap((card) => texts(card, ".sign")),
      reasons: cards.map((card) => texts(card, ".match")),
    };
  });
}

async function search(address) {
  await page.goto(`${site}search.html?${address}`);
  return results();
}

const going = (action) => Promise.all([page.waitForNavigation(), action()]);
const follow = (selector) => going(() => page.$eval(selector, (link) => link.click()));

/** Answers the requests whose addresses have `part` with `mishap`, in place of the server. */
async function visitWith(part, mishap) {
  const other = await browser.newPage();
  await other.setRequestInterception(true);
  other.on("request", (request) =>
    request.url().includes(part) ? mishap(request) : request.continue(),
  );
  await other.goto(`${site}search.html?q=mill`);
  await other.waitForFunction(() => document.querySelector("main").innerText.includes("could not"));
  const text = await other.$eval("main", (main) => main.innerText);
  await other.close();
  return text;
}

const STEPS = {
  async narrow(address) {
    const seen = [await search(address)];
    await page.click(".narrow [value=decade]");
    await page.waitForSelector(".panel li:nth-child(3) a");
    const offered = await page.$$eval(".panel a", (all) => all.map((it) => it.textContent));
    await audit("narrow");
    for (const link of [".panel li:nth-child(3) a", ".sort a[href$=newest]", ".chosen a"]) {
      await follow(link);
      seen.push(await results());
    }
    return { offered, seen };
  },

  async back(address) {
    await search(address);
    await page.evaluate(() => scrollTo(0, 200));
    const seen = [await results()];
    await follow("#results a");
    for (const way of [() => page.goBack(), () => page.reload()]) {
      await way();
      seen.push(await results());
    }
    await page.type("input[name=q]", "another ");
    await going(() => page.keyboard.press("Enter"));
    await results();
    await page.goBack();
    return [...seen, await results()];
  },

  /** Withdraws one item while the search is open, and another while an item's page is. */
  async stale({ oaigen, archive, address }) {
    const withdraw = async (id) => {
      // nginx takes a file for unchanged if it has the same size and was written in the same second.
      await sleep(1000);
      appendFileSync(`${archive}/items/${id}.yaml`, "\nstatus: withdrawn\n");
      execFileSync(oaigen, ["build", archive], { stdio: "pipe" });
    };
    const before = await search(address);
    await withdraw(before.ids[0]);
    await page.click(".narrow [value=subject]");
    await page.waitForSelector(".panel a");
    const offered = await page.$$eval(".panel a", (all) => all.map((it) => it.textContent));
    const filtering = await results();
    await page.evaluate(() => (window.wasKept = true));
    await follow("#results a");
    await withdraw(filtering.ids[0]);
    await page.goBack();
    const back = await results();
    return { before, offered, filtering, back, wasKept: await page.evaluate(() => window.wasKept) };
  },

  async withoutFilters(address) {
    const before = await search(address);
    await audit("without-filters");
    await follow("#status a");
    return [before, await results()];
  },

  failures: async () => [
    await visitWith("find-forms.js", (request) => request.abort()),
    await visitWith("/terms/", () => {}),
  ],

  /** Follows a value's link on a page, and returns the items that can then be seen. */
  async value([path, name]) {
    await page.goto(site + path);
    const click = (links, name) => links.find((link) => link.textContent.startsWith(name)).click();
    await going(() => page.$$eval("main a", click, name));
    if (scripts) await results();
    const links = await page.$$("main a[href*='items/']");
    const shown = [];
    for (const link of links) {
      if (await link.boundingBox()) shown.push(await link.evaluate((it) => it.textContent));
    }
    return { address: page.url().slice(site.length), shown };
  },

  /** For each link of these indexes, the pages of all the items that the search finds for it. */
  async everyValue(paths) {
    const found = {};
    for (const path of paths) {
      await page.goto(site + path);
      found[path] = await page.evaluate(async (site) => {
        const { cardOf, loadIndex } = await import(`${site}catalogue/find-files.js`);
        const { find } = await import(`${site}catalogue/find.js`);
        const index = await loadIndex();
        const pageOf = async (documentId) => (await cardOf(index, documentId))[0][0];
        const ask = async (link) => {
          const filters = [...new URL(link.href).searchParams];
          const { documentIds } = await find(index, { text: "", filters, sort: "title" }, "en");
          return [filters[0][1], await Promise.all(documentIds.map(pageOf))];
        };
        return Promise.all([...document.querySelectorAll(".values a, .decade a")].map(ask));
      }, site);
    }
    return found;
  },
};

const seen = { problems, searches: [], steps: [] };
try {
  for (const address of searches) seen.searches.push(await search(address));
  for (const address of audits) {
    await page.goto(site + address);
    // Firefox may report a page as loaded while the one before is still there.
    await page.waitForFunction(
      (url) => location.href === url && document.readyState === "complete",
      {},
      site + address,
    );
    if (address.startsWith("search.html?")) await results();
    await audit(address.replace(/\W+/g, "-"));
  }
  for (const [name, argument] of steps) seen.steps.push(await STEPS[name](argument));
} catch (error) {
  problems.push(`${page.url()}: ${error.stack}`);
} finally {
  await browser.close();
}
console.log(JSON.stringify(seen));
