// The trial's folders, the server, and the desktop game that says what is right.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFile, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, extname, join, normalize } from "node:path";

export const [program, out, site, hello] = process.argv.slice(2);
mkdirSync(out, { recursive: true });

/** The thief starts against the west wall, with open floor to the east. */
export const RUN = { seed: 23, floor: 4 };
const RUN_FLAGS = Object.entries(RUN).map(([name, value]) => `--${name}=${value}`);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

export async function serve() {
  const server = createServer((request, response) => {
    const path = normalize(decodeURIComponent(request.url.split("?")[0])).replace(/\/$/, "/index.html");
    const file = path.startsWith("/hello/") ? join(hello, path.slice(7)) : join(site, path);
    readFile(file, (error, bytes) => {
      response.writeHead(error ? 404 : 200, { "Content-Type": TYPES[extname(path)] ?? "text/plain" });
      response.end(bytes);
    });
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  return { address: `http://127.0.0.1:${server.address().port}`, close: () => server.close() };
}

const lampthief = (...flags) => execFileSync(program, flags, { encoding: "utf8", stdio: "pipe" });

export const stateAfter = (commands) => lampthief(...RUN_FLAGS, `--play=${commands}`, "--state");

/** Returns the state that the desktop game reads from a browser's storage. */
export function stateIn(items) {
  const folder = join(out, "storage");
  rmSync(folder, { recursive: true, force: true });
  for (const [name, text] of Object.entries(items)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return lampthief("--data-dir", join(folder, "lampthief"), "--state");
}

/** Plays on the desktop, and returns the data folder. */
export function desktopSaves(commands) {
  const folder = join(out, "desktop-saves");
  rmSync(folder, { recursive: true, force: true });
  lampthief(...RUN_FLAGS, `--play=${commands}`, "--data-dir", folder, "--state");
  return folder;
}

export function drawOnDesktop(commands, [width, height], path) {
  const view = ["--whole-floor", "--language=en", `--size=${width}x${height}`];
  lampthief(...RUN_FLAGS, `--play=${commands}`, ...view, "--screenshot", path);
}

/** Counts the pixels in a rectangle that differ by more than rounding does. */
export function differing(a, b, [x, y, width, height]) {
  const crop = `[${width}x${height}+${x}+${y}]`;
  const result = spawnSync("compare", ["-metric", "AE", "-fuzz", "3%", a + crop, b + crop, "null:"]);
  return Number.parseFloat(result.stderr);
}

export const describe = (path, format) => execFileSync("identify", ["-format", format, path], { encoding: "utf8" });
