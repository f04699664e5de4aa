// Downloads a game and its files, and starts it. sprightly-web writes this again each time.

// A page need not have these.
const loading = document.getElementById("loading") ?? document.body.appendChild(document.createElement("div"));
const bar = loading.querySelector("progress") ?? document.createElement("progress");
// A browser fails requests when thousands are open at once.
const MAX_REQUESTS = 8;

// The sizes are the files' own, since a server that compresses them reports others.
async function download(path, version) {
  const address = new URL(`${path.split("/").map(encodeURIComponent).join("/")}?${version}`, import.meta.url);
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, next) {
        bar.value += chunk.length;
        next.enqueue(chunk);
      },
    });
    const body = response.body && new Response(response.body.pipeThrough(counter));
    return new Uint8Array(await (body ?? response).arrayBuffer());
  } catch (error) {
    throw new Error(`cannot download ${path}: ${error.message}`);
  }
}

async function start() {
  const manifest = await download("files.json", Date.now());
  const { version, program, files, icon } = JSON.parse(new TextDecoder().decode(manifest));
  if (icon) {
    document.querySelector("link[rel=icon][href='data:,']")?.setAttribute("href", new URL(icon, import.meta.url));
  }
  bar.max = Object.values(files).reduce((sum, size) => sum + size, program);
  bar.value = 0;
  // The engine reads the game's files from this.
  globalThis.sprightlyFiles = new Map();
  const waiting = Object.keys(files).values();
  const downloadFiles = async () => {
    for (const name of waiting) sprightlyFiles.set(name, await download(`files/${name}`, version));
  };
  const [bindings, module] = await Promise.all([
    import(`./game.js?${version}`),
    download("game_bg.wasm", version).then((bytes) => WebAssembly.compile(bytes)),
    ...Array.from({ length: MAX_REQUESTS }, downloadFiles),
  ]);
  await bindings.default({ module_or_path: module });
  loading.remove();
}

start().catch((error) => {
  loading.role = "alert";
  loading.textContent = `The game cannot start: ${error.message}`;
  throw error;
});
