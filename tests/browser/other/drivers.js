// Drives Firefox and WebKit, each through its own kind of WebDriver. Playwright drives only its patched builds of them.
//
// A driver has `go(address)`, `run(source)`, which gives an expression's value, `perform(actions)`, `screenshot()` and
// `close()`. The actions are the standard's, which both kinds share.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";

/** Calls `poll` until it gives something. */
export async function eventually(what, poll, milliseconds = 60_000) {
  for (const deadline = Date.now() + milliseconds; Date.now() < deadline; await setTimeout(30)) {
    const found = await poll();
    if (found) return found;
  }
  assert.fail(`timed out waiting for ${what}`);
}

/** Starts a program with a home folder of its own, and returns a function that ends it and its children. */
function launch(program, argumentsFor) {
  const home = mkdtempSync(join(tmpdir(), "quadrille-"));
  const env = { ...process.env, HOME: home };
  const child = spawn(program, argumentsFor(home), { env, detached: true, stdio: ["ignore", "ignore", "pipe"] });
  const end = async () => {
    process.kill(-child.pid);
    await once(child, "exit");
    rmSync(home, { recursive: true, maxRetries: 10 });
  };
  return { errors: createInterface(child.stderr), end };
}

export async function firefox() {
  const { errors, end } = launch("firefox-esr", (home) => {
    // This keeps its background requests off the network. Loopback needs no lookup.
    writeFileSync(join(home, "user.js"), 'user_pref("network.dns.disabled", true);\n');
    return ["--headless", "--no-remote", "--profile", home, "--remote-debugging-port=0", "--window-size=1280,900"];
  });
  const address = await new Promise((found) =>
    errors.on("line", (line) => /BiDi listening/.test(line) && found(line.split(" ").at(-1))),
  );
  const [socket, waiting] = [new WebSocket(`${address}/session`), []];
  await once(socket, "open");
  socket.onmessage = ({ data }) => waiting[JSON.parse(data).id]?.(JSON.parse(data));
  const send = async (method, params) => {
    const answer = await new Promise((answered) =>
      socket.send(JSON.stringify({ id: waiting.push(answered) - 1, method, params })),
    );
    assert.equal(answer.type, "success", `${method}: ${answer.message}`);
    return answer.result;
  };
  const { capabilities } = await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  return {
    version: capabilities.browserVersion,
    go: (url) => send("browsingContext.navigate", { context, url, wait: "none" }),
    run: async (source) => {
      const expression = `JSON.stringify([${source}])`;
      const answer = await send("script.evaluate", { expression, target: { context }, awaitPromise: false });
      assert.equal(answer.type, "success", answer.exceptionDetails?.text);
      return JSON.parse(answer.result.value)[0];
    },
    perform: (actions) => send("input.performActions", { context, actions }),
    screenshot: async () => (await send("browsingContext.captureScreenshot", { context })).data,
    close: end,
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function webkit() {
  const port = await freePort();
  const display = ["--auto-servernum", "--server-args=-screen 0 1280x1000x24"];
  const { end } = launch("xvfb-run", () => [...display, "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`]);
  const send = async (path, message) => {
    const request = message && { method: "POST", body: JSON.stringify(message) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, request);
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.message}`);
    return value;
  };
  await eventually("WebKitWebDriver", () => send("status").catch(() => null));
  const { sessionId, capabilities } = await send("session", {
    capabilities: { alwaysMatch: { pageLoadStrategy: "none" } },
  });
  const session = `session/${sessionId}`;
  return {
    version: capabilities.browserVersion,
    go: (url) => send(`${session}/url`, { url }),
    run: (source) => send(`${session}/execute/sync`, { script: `return ${source}`, args: [] }),
    perform: (actions) => send(`${session}/actions`, { actions }),
    screenshot: () => send(`${session}/screenshot`),
    close: end,
  };
}
