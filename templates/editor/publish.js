// Keeps a waiting page up to date, and loads the next page when the waiting is over.

const PAUSE_MS = 400;

/** @param {Element} shown The part of the page that tells of the progress. */
async function update(shown) {
  const reply = await fetch(location.href);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const latest = page.querySelector("[data-poll]");
  if (!latest || reply.redirected) {
    location.reload();
    return;
  }
  if (!latest.isEqualNode(shown)) {
    // A screen reader announces a status only if its element stays and the text in it changes.
    const [status, ...rest] = shown.children;
    const [newStatus, ...newRest] = latest.children;
    if (status.textContent !== newStatus.textContent) status.textContent = newStatus.textContent;
    rest.forEach((element) => element.remove());
    shown.append(...newRest);
  }
  watch(shown);
}

/** @param {Element} shown */
function watch(shown) {
  // Firefox ends a request when a link is followed, and a reload would then cancel that link.
  // If the editor has stopped, editor.js says so.
  setTimeout(() => update(shown).catch(() => watch(shown)), PAUSE_MS);
}

const progress = document.querySelector("[data-poll]");
if (progress) watch(progress);
