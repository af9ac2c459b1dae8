// Takes an archive from an empty folder to a live site, and on to a correction and a takedown.
//
// node editor-journey.js '{"editor": ..., "browser": ..., "hands": ..., "site": ..., ...}'
//
// It waits for a line before it starts, and after printing the name of each stage that it reaches.
// The test can look at the live site meanwhile.

import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { sitDown } from "./editor-browser.js";

const task = JSON.parse(process.argv[2]);
const volunteer = await sitDown(task.browser, task.editor, task.hands);
const { page, problems, audit, arrival, leave, follow, press, tick, fill, choose, pickFiles, text, expectRefusal } = volunteer;
const replies = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

const waitForTheTest = async () => assert.ok(!(await replies.next()).done, "the test has ended");

async function announce(stage) {
  console.log(stage);
  await waitForTheTest();
}

const openScreen = (path, awaited) => follow(`header nav a[href="${path}"]`, awaited);
const openPart = (part) => follow(`main nav a[href$="${part}"]`);
const submit = (action, awaited) => follow(`main form[action^="${action}"] button:not([hidden], [type=button])`, awaited);
const enter = (awaited) => leave(() => page.keyboard.press("Enter"), awaited);
const save = () => follow("#save", "#last-change");
const saveItem = () => follow("#item-form .save button", "#last-change");

async function addField(key, value) {
  await choose("#more-fields", `field-${key}`);
  await press("#add-field");
  await fill(`[name=${key}]`, value);
}

async function findItem(words) {
  await openScreen("/");
  await fill("[name=search]", words);
  await enter();
  await follow('tbody a[href^="/item?"]');
}

async function start() {
  await page.goto(task.editor);
  await audit("start");
  await follow('a[href="/start/open"]');
  await audit("open");
  await follow('main a[href="/start"]');
  await fill("[name=name]", "Wendham Society");
  await fill("[name=admin_email]", "archive");
  await choose("#source_is_private", "true");
  await expectRefusal(() => follow("#start", "[name=admin_email][aria-invalid]"));
  await audit("start-refused");
  await fill("[name=admin_email]", "archive@wendham.org");
  await follow("#start");
  await audit("add");
  await expectRefusal(() => page.goto(new URL("/nowhere", task.editor).href));
  await audit("not-found");
  await openScreen("/");
  await audit("no-items");
}

async function addScansAndSheet() {
  await openScreen("/add");
  await leave(() => pickFiles("#scans", task.scans));
  await audit("add-scans");
  await submit("/add/scans");
  await openScreen("/add");
  await leave(() => pickFiles("#sheet", [task.sheet]));
  await audit("sheet-questions");
  await follow("#show-result");
  await audit("sheet-result");
  await follow("[name=import]", "#last-change");
  await openScreen("/");
  await audit("items");
}

/** The one scan that the spreadsheet does not name is still a draft. It gets a second page. */
async function describeDraft() {
  await choose("[name=status]", "draft");
  await fill("[name=search]", "letter");
  await enter();
  await follow('tbody a[href^="/item?"]');
  await fill("[name=title]", "Letter from the miller");
  await fill("[name=date]", "1902");
  await addField("language", "English");
  await pickFiles("#pages-add", [task.back]);
  await arrival("#pages-go");
  await press("#pages-details summary");
  await fill("#pages-label", "Back");
  await choose("[name=status]", "Public");
  await audit("item");
  await saveItem();
}

async function changeMany() {
  await openScreen("/");
  await tick("#tick-all");
  await submit("/bulk");
  await audit("bulk");
  await choose("select[name=key]", "type");
  await follow("form:has(select[name=key]) button");
  await fill("[name=new]", "StillImage");
  await audit("bulk-value");
  await enter();
  await audit("bulk-check");
  await submit("/bulk", "#last-change");
  await follow('a[href^="/fixes"]');
  await audit("fixes");
  await submit("/fixes", "#last-change");
}

async function setUpSite() {
  await openScreen("/site");
  await audit("site-look");
  await openPart("collections");
  await audit("site-collections");
  await follow('a[href^="/site/collection?"]');
  await audit("site-collection");
  await openPart("pages");
  await follow('a[href="/site/page"]');
  await fill("[name=title]", "Visit us");
  await choose("[name=status]", "published");
  await fill("[name=body]", "Open on Saturdays.");
  await audit("site-page");
  await save();
  for (const part of ["pages", "aggregators", "files", "defaults"]) {
    await openPart(part);
    await audit(`site-${part}`);
  }
  await choose('[name="default.rights"]', "No Copyright");
  await save();

  await openPart("address");
  await choose("[name=host]", "php");
  await fill("[name=site]", task.site);
  await choose("#upload-way", "sftp");
  await fill("#upload-server", task.server);
  await fill("#upload-user", "keeper");
  await fill("#upload-folder", "public");
  await press("main summary");
  await fill("[name=repository_id]", "wendham.org");
  await audit("site-address");
  await save();
}

const REVIEW = 'form[action="/publish"]';

async function expectSuccess(stage) {
  await arrival("[data-outcome]");
  assert.equal(await page.$eval("[data-outcome]", (it) => it.dataset.outcome), "passed");
  await announce(stage);
}

/** The titles in one of the lists of what Publish will do. */
const listed = (list) => page.$$eval(`#${list} .publish-rows a`, (links) => links.map((it) => it.innerText).sort());

async function publishFirst() {
  await volunteer.whileGettingReady(async () => {
    await openScreen("/publish", "[data-poll]");
    await audit("publish-waiting");
    await openScreen("/", "[name=search]");
  });
  await openScreen("/publish", REVIEW);
  await audit("publish");
  assert.deepEqual(await listed("new_items"), ["Letter from the miller", "Mill bridge in flood", "The ferryman's family"]);
  assert.deepEqual(await listed("held_back"), ["Ward of the county home"]);
  // Only a list that is longer than this archive's has a link to a page of its own.
  const review = await page.$eval("[name=review]", (it) => it.value);
  await page.goto(new URL(`/publish/list?review=${review}&list=new_items`, task.editor).href);
  await audit("publish-list");
  await openScreen("/publish", REVIEW);
  await submit("/publish", "[name=trust]");
  await audit("publish-trust");
  await submit("/publish/reply", "[name=password]");
  await audit("publish-password");
  await fill("[name=password]", task.password);
  await enter("progress[value]");
  await audit("publish-progress");
  await announce("uploading");
  await expectSuccess("published");
  await audit("publish-result");
}

async function correct() {
  await findItem("flood");
  await fill("[name=title]", "Mill bridge after the flood");
  await addField("coordinates", "by the mill");
  await expectRefusal(() => enter("[name=coordinates][aria-invalid]"));
  await audit("item-refused");
  await fill("[name=coordinates]", "52.1, 0.9");
  await saveItem();
  await follow('main a[href^="/source?"][href*="1987"]');
  await audit("source");
  await follow('main a[href="/source"]');
  await audit("problems");
  await openScreen("/publish", REVIEW);
  assert.deepEqual(await listed("changed"), ["Mill bridge after the flood"]);
  await submit("/publish");
  await expectSuccess("corrected");
}

async function takeDown() {
  await findItem("ferryman");
  await choose("[name=status]", "withdrawn");
  await saveItem();
  await openScreen("/publish", REVIEW);
  assert.deepEqual(await listed("leaving"), ["The ferryman's family"]);
  await submit("/publish");
  await expectSuccess("taken down");
}

/** Undoing the takedown is not enough to bring the item back. Publish asks, and gets no tick. */
async function undoWithoutReopening() {
  await openScreen("/history");
  await audit("history");
  await follow("main li [name=change]");
  await openScreen("/publish", "[name=reopen]");
  await audit("publish-question");
  await submit("/publish");
  await expectSuccess("not reopened");
}

/** New identifiers would make aggregators drop every item, so both Site and Publish ask first. */
async function declineNewIdentifiers() {
  await openScreen("/site");
  await openPart("address");
  await press("main summary");
  await fill("[name=repository_id]", "eastby.org");
  await expectRefusal(() => enter("[name=agree]"));
  await audit("site-warning");
  await follow("[name=agree]", "#last-change");
  await openScreen("/publish", "[type=radio]");
  await audit("publish-stop");
  await tick('[name=repository-id][value=no]');
  await expectRefusal(() => submit("/publish", REVIEW));
}

try {
  await waitForTheTest();
  for (const step of [start, addScansAndSheet, describeDraft, changeMany, setUpSite, publishFirst]) await step();
  for (const step of [correct, takeDown, undoWithoutReopening, declineNewIdentifiers]) await step();
  assert.deepEqual(problems, []);
  assert.ok(await page.$("#editor-stopped[hidden]"));
  await announce("finished");
  await arrival("#editor-stopped:not([hidden])");
} catch (error) {
  console.error(problems, page.url(), await text().catch(String));
  throw error;
} finally {
  await volunteer.browser.close();
  await replies.return();
  process.stdin.destroy();
}
