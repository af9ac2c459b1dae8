// Opens a manifest in TIFY and its first image service in OpenSeadragon, from another origin than
// the archive's, and prints what they showed as JSON.
//
// node iiif-viewer.js SITE MANIFEST SERVICE

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { open } from "./catalogue-browser.js";

const [site, manifestUrl, service] = process.argv.slice(2);
const packaged = (file) => readFileSync(new URL(`../../node_modules/${file}`, import.meta.url));
const FILES = {
  "/": [
    "text/html",
    `<!doctype html><link rel="icon" href="data:,"><link rel="stylesheet" href="tify.css">
     <script src="openseadragon.js"></script>
     <div id="tify" style="height: 600px"></div><div id="dragon" style="height: 280px"></div>`,
  ],
  "/tify.js": ["text/javascript", packaged("tify/dist/tify.js")],
  "/tify.css": ["text/css", packaged("tify/dist/tify.css")],
  "/openseadragon.js": [
    "text/javascript",
    packaged("openseadragon/build/openseadragon/openseadragon.min.js"),
  ],
};
const server = createServer((request, reply) => {
  const [type, body] = FILES[request.url] ?? ["text/plain", ""];
  reply.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${server.address().port}/`;

const { browser, page, problems } = await open("chromium", [site, origin]);
try {
  await page.goto(origin);
  const seen = await page.evaluate(
    async (manifestUrl, service) => {
      const loaded = (viewer, start, isWanted) =>
        new Promise((resolve, reject) => {
          viewer.addHandler("tile-loaded", ({ tile }) => isWanted(tile.getUrl()) && resolve(tile.getUrl()));
          viewer.addHandler("tile-load-failed", ({ message }) => reject(new Error(message)));
          viewer.addHandler("open-failed", ({ message }) => reject(new Error(message)));
          start();
        });
      const options = { id: "dragon", showNavigationControl: false, drawer: "canvas" };
      const dragon = globalThis.OpenSeadragon(options);
      const first = await loaded(dragon, () => dragon.open(`${service}/info.json`), Boolean);
      const { default: Tify } = await import("/tify.js");
      const tify = new Tify({ container: "#tify", manifestUrl, view: "info" });
      await tify.ready;
      // The viewer logs a warning if a page is turned while it is still loading.
      while (!tify.viewer.world.getItemAt(0)?.getFullyLoaded())
        await new Promise(globalThis.requestAnimationFrame);
      const isOfAnother = (url) => !url.startsWith(service);
      const second = await loaded(tify.viewer, () => tify.setPage(2), isOfAnother);
      return { first, second, text: document.body.innerText };
    },
    manifestUrl,
    service,
  );
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/iiif.png` });
  console.log(JSON.stringify({ ...seen, problems }));
} finally {
  await browser.close();
  server.close();
}
