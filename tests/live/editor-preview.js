// Tries to use the editor from a page of the preview, and prints as JSON which attempts worked.
//
// node editor-preview.js '{"editor": ..., "browser": ...}'
//
// The same attempts are then made from the editor's own page, to show that they can work at all.

import { open } from "./catalogue-browser.js";

const task = JSON.parse(process.argv[2]);
const { origin } = new URL(task.editor);
const { browser, page, until } = await open(task.browser, ["http://127.0.0.1:"]);

/** Runs in the page. Returns the names of the attempts that worked. */
async function attempt(editor, token, title) {
  const load = (tag, path) =>
    new Promise((resolve) => {
      const element = Object.assign(document.createElement(tag), { src: editor + path });
      element.onload = () => resolve(element);
      element.onerror = () => resolve(null);
      document.body.append(element);
    });
  const body = new URLSearchParams({ token, path: "", title, "was.title": "" });
  const attempts = {
    read: async () => (await (await fetch(`${editor}/`, { credentials: "include" })).text()).includes("A secret draft"),
    picture: () => load("img", "/picture?file=files/secret.png&size=thumb"),
    scan: () => load("img", "/file?file=files/secret.png"),
    // Its answer is hidden from another origin, so the test looks for the new item instead.
    post: () => fetch(`${editor}/item`, { method: "POST", mode: "no-cors", credentials: "include", body }).then(() => false),
    cookie: async () => document.cookie.includes("oaigen"),
  };
  const worked = [];
  for (const [name, run] of Object.entries(attempts)) if (await run().catch(() => false)) worked.push(name);
  return worked;
}

/** Runs in the page. It leaves for the editor, as a form that a visitor is lured to press would. */
function sendForm(editor, token, title) {
  const form = Object.assign(document.createElement("form"), { method: "post", action: `${editor}/item` });
  for (const [name, value] of Object.entries({ token, path: "", title, "was.title": "" })) {
    form.append(Object.assign(document.createElement("input"), { name, value }));
  }
  document.body.append(form);
  form.submit();
}

async function attemptsFrom(address, name, token) {
  await page.goto(address);
  await until(() => page.$("main"));
  const worked = await page.evaluate(attempt, origin, token, `Fetched by the ${name}`);
  await page.evaluate(sendForm, origin, token, `Sent by the ${name}`);
  await until(() => page.evaluate(() => location.pathname === "/item" && document.readyState === "complete"));
  return worked;
}

try {
  await page.goto(task.editor);
  // The preview cannot learn the token. It is given away here, so that the other guards are tested.
  const token = await page.$eval("body", (it) => it.dataset.token);
  const address = await page.$eval("header a[target=_blank]", (it) => it.href);
  const preview = await attemptsFrom(address, "preview", token);
  console.log(JSON.stringify({ preview, editor: await attemptsFrom(task.editor, "editor", token) }));
} finally {
  await browser.close();
}
