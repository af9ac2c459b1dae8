// A volunteer at the editor, in a small laptop's window, with a mouse or with only a keyboard.

import { open } from "./catalogue-browser.js";

const LAPTOP = [["laptop", "light", { width: 1280, height: 640 }]];
const MOST_KEY_PRESSES = 150;

/** The focus can be seen if it is in the window, and no bar or banner lies over it. */
function isInSight(control) {
  const shown = control.matches(".visually-hidden") ? control.closest("label") : control;
  const { left, top, width, height } = shown.getClientRects()[0];
  return shown.contains(document.elementFromPoint(left + width / 2, top + Math.min(height / 2, 12)));
}

function withKeyboard({ page, problems, until }) {
  const { keyboard } = page;

  /** Presses Tab, or Shift and Tab, until the control has the focus. */
  async function reach(selector) {
    const control = await page.waitForSelector(selector);
    const whereIsIt = (control) => {
      const focus = document.activeElement;
      // Tab stops at only one button of a group of radio buttons.
      if (focus === control || (control.type === "radio" && focus.name === control.name)) return "here";
      return focus.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING ? "after" : "before";
    };
    for (let presses = 0; presses < MOST_KEY_PRESSES; presses++) {
      const place = await control.evaluate(whereIsIt);
      if (place === "here") {
        if (!(await control.evaluate(isInSight))) problems.push(`${page.url()}: the focus on ${selector} is hidden`);
        return control;
      }
      await (place === "after" ? keyboard.press("Tab") : pressWith(keyboard, "Shift", "Tab"));
    }
    throw new Error(`${page.url()}: Tab does not reach ${selector}`);
  }

  return {
    reach,
    async press(selector) {
      await reach(selector);
      await keyboard.press("Enter");
    },
    async tick(selector) {
      const box = await reach(selector);
      await until(async () => {
        await keyboard.press((await box.evaluate((it) => it.matches(":focus"))) ? "Space" : "ArrowDown");
        return box.evaluate((it) => it.checked);
      });
    },
    async select(selector, value) {
      const menu = await reach(selector);
      const stepsTo = (menu, value) => [...menu.options].findIndex((it) => it.value === value) - menu.selectedIndex;
      const steps = await menu.evaluate(stepsTo, value);
      for (let step = 0; step < Math.abs(steps); step++) await keyboard.press(steps > 0 ? "ArrowDown" : "ArrowUp");
    },
    async pickFiles(selector, paths) {
      await reach(selector);
      const opening = page.waitForFileChooser();
      // The browser must have heard that the dialog is wanted before the key opens it.
      await page.evaluate(() => {});
      await keyboard.press("Space");
      await (await opening).accept(paths);
    },
  };
}

function withMouse({ page }) {
  async function click(selector) {
    const control = await page.waitForSelector(selector);
    await control.evaluate((it) => it.scrollIntoView({ block: "center", behavior: "instant" }));
    await control.click();
  }
  return {
    reach: click,
    press: click,
    tick: click,
    select: (selector, value) => page.select(selector, value),
    pickFiles: async (selector, paths) => (await page.$(selector)).uploadFile(...paths),
  };
}

async function pressWith(keyboard, modifier, key) {
  await keyboard.down(modifier);
  await keyboard.press(key);
  await keyboard.up(modifier);
}

/** `hands` is "keyboard" or "mouse". */
export async function sitDown(name, address, hands) {
  let pollsMayGoOn = Promise.resolve();
  const isPoll = (request) => !request.isNavigationRequest() && new URL(request.url()).pathname === "/publish";
  const delay = (request) => isPoll(request) && pollsMayGoOn;
  const opened = await open(name, [`${new URL(address).origin}/`], { looks: LAPTOP, delay });
  const { page, problems, until } = opened;
  const { reach, press, tick, select, pickFiles } = { keyboard: withKeyboard, mouse: withMouse }[hands](opened);

  /** Waits until a page that has loaded in full has this element. */
  const arrival = (selector = "main") =>
    until(() => page.evaluate((it) => !window.isLeft && document.readyState === "complete" && !!document.querySelector(it), selector));

  /** Does something that leads to a new page, which may have the same address. */
  async function leave(act, awaited) {
    await page.evaluate(() => (window.isLeft = true));
    await act();
    await arrival(awaited);
  }

  return {
    ...opened,
    press,
    tick,
    pickFiles,
    arrival,
    leave,
    follow: (selector, awaited) => leave(() => press(selector), awaited),
    text: (selector = "main") => page.$eval(selector, (it) => it.innerText.replace(/\s+/g, " ")),

    /** Replaces what the field holds. */
    async fill(selector, text) {
      await reach(selector);
      await pressWith(page.keyboard, "Control", "a");
      await page.keyboard.type(text);
    },

    /** Takes the option that has this value, or whose words start with it. */
    async choose(selector, wanted) {
      const valueOf = (menu, wanted) => [...menu.options].find((it) => it.value === wanted || it.text.startsWith(wanted)).value;
      await select(selector, await page.$eval(selector, valueOf, wanted));
    },

    /** Does something that the editor must refuse. The refusal's status is then no problem. */
    async expectRefusal(act) {
      const known = problems.length;
      await act();
      const isStatus = (problem) => / no http|status of 4\d\d/.test(problem);
      await until(async () => problems.slice(known).some(isStatus));
      problems.push(...problems.splice(known).filter((problem) => !isStatus(problem)));
    },

    /** Keeps Publish on the page that says it is getting ready, for as long as `look` takes. */
    async whileGettingReady(look) {
      let goOn;
      pollsMayGoOn = new Promise((resolve) => (goOn = resolve));
      await look();
      goOn();
    },
  };
}
