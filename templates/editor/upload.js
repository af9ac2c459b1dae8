// The drop zone of upload.html. It sends each file to /upload, and names the batch in its form.

const MOST_FILES = 10_000;
// The server has the same limit.
const MOST_GIGABYTES = 100;

/** @typedef {{file: File, path: string}} Chosen */

/**
 * The file, or all files below the folder.
 * @param {FileSystemEntry} entry
 * @returns {AsyncGenerator<Chosen>}
 */
async function* filesBelow(entry) {
  if (entry.isFile) {
    const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
    const file = await new Promise((resolve, reject) => fileEntry.file(resolve, reject));
    yield { file, path: entry.fullPath.slice(1) };
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  // Chromium gives only a hundred entries at a time.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return;
    for (const child of entries) yield* filesBelow(child);
  }
}

/** @param {DataTransfer} transfer */
async function droppedFiles(transfer) {
  // The browser empties the list at the first `await`, so it is copied before that.
  const dropped = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {Chosen[]} */
  const chosen = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) {
      for await (const inner of filesBelow(entry)) {
        if (chosen.push(inner) > MOST_FILES) return chosen;
      }
    } else if (file) {
      chosen.push({ file, path: file.name });
    }
  }
  return chosen;
}

class DropZone extends HTMLElement {
  /** @type {XMLHttpRequest | null} */
  request = null;

  connectedCallback() {
    this.addEventListener("change", ({ target }) => {
      const input = /** @type {HTMLInputElement} */ (target);
      const files = [...(input.files ?? [])];
      // Otherwise the same file could not be chosen again after a failure.
      input.value = "";
      if (files.length > 0) this.take(files.map((file) => ({ file, path: file.webkitRelativePath || file.name })));
    });
    this.addEventListener("dragover", () => this.classList.add("is-target"));
    this.addEventListener("dragleave", () => this.classList.remove("is-target"));
    this.addEventListener("drop", ({ dataTransfer }) => dataTransfer && this.drop(dataTransfer));
    this.inner("button").addEventListener("click", () => this.request?.abort());
  }

  /** @param {string} selector */
  inner(selector) {
    return /** @type {HTMLInputElement} */ (this.querySelector(selector));
  }

  /**
   * One of the sentences that the template gave, with its blanks filled in.
   * @param {string} key
   * @param {Record<string, string | number>} blanks
   */
  sentence(key, blanks = {}) {
    return (this.dataset[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => blanks[name].toLocaleString());
  }

  /** @param {string} text */
  say(text, isError = false) {
    this.inner("output").textContent = text;
    this.inner("output").classList.toggle("is-error", isError);
  }

  /** @param {DataTransfer} transfer */
  async drop(transfer) {
    this.classList.remove("is-target");
    this.take(await droppedFiles(transfer).catch(() => []));
  }

  /** @param {Chosen[]} chosen */
  refusal(chosen) {
    const large = chosen.find(({ file }) => file.size > MOST_GIGABYTES * 1e9);
    const most = this.inner("[type=file]").multiple ? MOST_FILES : 1;
    if (chosen.length === 0) return this.sentence("empty");
    if (chosen.length > most) return this.sentence("tooMany", { most });
    return large && this.sentence("tooLarge", { name: large.path, gigabytes: MOST_GIGABYTES });
  }

  /** @param {Chosen[]} chosen */
  async take(chosen) {
    if (this.hasAttribute("data-no-refresh")) return;
    const refusal = this.refusal(chosen);
    if (refusal) return this.say(refusal, true);
    const field = this.inner("[type=hidden]");
    field.value = "";
    this.setBusy(true);
    try {
      field.value = await this.sendAll(chosen);
    } catch (error) {
      return this.say(/** @type {Error} */ (error).message, true);
    } finally {
      this.setBusy(false);
    }
    this.say(this.sentence("ready", { name: chosen[0].path + (chosen.length > 1 ? " …" : "") }));
    if (this.hasAttribute("data-submit")) field.form?.requestSubmit();
  }

  /** @param {boolean} isBusy */
  setBusy(isBusy) {
    this.toggleAttribute("data-no-refresh", isBusy);
    this.inner(".drop-progress").hidden = !isBusy;
  }

  /**
   * @param {Chosen[]} chosen
   * @returns {Promise<string>} The name of the batch.
   */
  async sendAll(chosen) {
    const batch = crypto.randomUUID();
    const token = String(new FormData(this.closest("form") ?? undefined).get("token"));
    const bar = /** @type {HTMLProgressElement} */ (this.querySelector("progress"));
    bar.max = chosen.reduce((sum, { file }) => sum + file.size, 1);
    let sent = 0;
    for (const [index, { file, path: name }] of chosen.entries()) {
      this.say(this.sentence("sending", { name, number: index + 1, total: chosen.length }));
      // Unlike fetch, this tells how much has been sent.
      const request = (this.request = new XMLHttpRequest());
      request.upload.onprogress = ({ loaded }) => (bar.value = sent + loaded);
      request.open("POST", `/upload?${new URLSearchParams({ batch, name, token })}`);
      await new Promise((resolve) => {
        request.onloadend = resolve;
        request.send(file);
      });
      if (request.status === 400) throw new Error(request.responseText);
      if (request.status !== 204) throw new Error(this.sentence("failed", { name }));
      sent += file.size;
    }
    return batch;
  }
}

customElements.define("drop-zone", DropZone);

/**
 * Whether files are on their way from this part of the page.
 * @param {ParentNode} part
 */
export function isUploading(part) {
  return part.querySelector("drop-zone[data-no-refresh]") !== null;
}

// A browser would leave the page to show a file that is dropped on it.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
addEventListener("beforeunload", (event) => isUploading(document) && event.preventDefault());
addEventListener(
  "submit",
  (event) => {
    if (!isUploading(/** @type {HTMLFormElement} */ (event.target))) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
