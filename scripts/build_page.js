// Makes the page's types, and builds the page into the server's package. Both are committed, so users need no Node.js.
// --watch builds again at each change. --check writes nothing, and fails if the committed files are stale.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import * as esbuild from "esbuild";
import { messageTypes } from "./message_types.js";

const { values: flags } = parseArgs({ options: { watch: { type: "boolean" }, check: { type: "boolean" } } });

const types = { path: "client_web/generated/messages.d.ts", text: await messageTypes() };

const BUILT = "server/crescent_server/web";

/** @type {esbuild.BuildOptions} */
const OPTIONS = {
  entryPoints: [
    { in: "client_web/main.js", out: "app" },
    { in: "client_web/style.css", out: "app" },
    { in: "client_web/index.html", out: "index" },
    { in: "client_web/icon.svg", out: "icon" },
    { in: "client_web/preview.app.png", out: "preview" },
    { in: "client_web/credits.txt", out: "credits" },
    { in: "node_modules/preact/LICENSE", out: "licence-preact.txt" },
    { in: "node_modules/@letele/playing-cards/LICENSE", out: "licence-cards.txt" },
    { in: "node_modules/@fontsource-variable/onest/LICENSE", out: "licence-onest.txt" },
    { in: "client_web/pocket/worker/main.js", out: "sw" },
    ...["icon-192", "icon-512", "badge"].map((name) => ({ in: `client_web/pocket/${name}.app.png`, out: name })),
  ],
  outdir: BUILT,
  loader: {
    ".png": "dataurl", // into the style sheet, since a card's suit must not depend on a later download
    ".app.png": "copy",
    ".html": "copy",
    ".svg": "copy",
    ".txt": "copy",
    "": "copy", // a LICENSE
    ".webp": "file",
    ".woff2": "file",
  },
  publicPath: "/",
  target: ["safari16", "chrome110", "firefox115"],
  banner: { js: "/*! Includes Preact: see /licence-preact.txt */" },
  bundle: true,
  format: "esm",
  minify: true,
  sourcemap: true,
  charset: "utf8", // the server looks for the catalogues' sentences in the script
  preserveSymlinks: true, // or the maps would say where a linked node_modules really is
  logLevel: flags.check ? "warning" : "info",
};

async function check() {
  const { outputFiles } = await esbuild.build({ ...OPTIONS, write: false });
  const made = new Map([
    [types.path, Buffer.from(types.text)],
    ...outputFiles.map((file) => [file.path, file.contents]),
  ]);
  const stale = [...new Set([...made.keys(), ...readdirSync(BUILT).map((name) => resolve(BUILT, name))])].filter(
    (path) => !made.has(path) || !existsSync(path) || !readFileSync(path).equals(made.get(path)),
  );
  for (const path of stale) console.error(`${relative(".", path)} is not what the sources make.`);
  if (stale.length === 0) return;
  console.error("Run `npm ci` and `npm run build`, and commit the result.");
  process.exitCode = 1;
}

async function build() {
  writeFileSync(types.path, types.text);
  if (flags.watch) return (await esbuild.context(OPTIONS)).watch();
  const { metafile } = await esbuild.build({ ...OPTIONS, metafile: true });
  for (const name of readdirSync(BUILT)) if (!metafile.outputs[`${BUILT}/${name}`]) rmSync(`${BUILT}/${name}`);
}

// esbuild has said what is wrong with the sources, and its stack would only bury that.
await (flags.check ? check() : build()).catch((error) => {
  if (!error.errors) throw error;
  process.exitCode = 1;
});
