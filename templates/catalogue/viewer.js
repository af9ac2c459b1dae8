// Starts what an item's pictures can do: pages that turn, and the full screen.

import { Album } from "./viewer-album.js";
import { attachReader } from "./viewer-reader.js";

const leaves = /** @type {HTMLElement | null} */ (document.querySelector(".leaves"));
const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog.reader"));
const album = leaves ? new Album(leaves) : undefined;
if (dialog) attachReader(dialog, album);
