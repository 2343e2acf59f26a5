// The files in deploy/, run by real nginx and Caddy with TLS. Only names, ports and paths are changed.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { App, button, cell, reach } from "../tests/browser/app.js";

const NAME = "games.localhost";

const deployed = (file, backend) =>
  readFileSync(join(import.meta.dirname, "../deploy", file), "utf8")
    .replaceAll("127.0.0.1:7411", backend)
    .replaceAll("games.example.org", NAME);

const proxies = {
  nginx(folder, port, backend) {
    const certificate = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${NAME} -keyout privkey.pem -out fullchain.pem`;
    execFileSync("openssl", certificate.split(" "), { cwd: folder, stdio: "ignore" });
    const site = deployed("nginx.conf", backend)
      .replace("listen 443", `listen 127.0.0.1:${port}`)
      .replaceAll(`/etc/letsencrypt/live/${NAME}`, folder);
    const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`);
    const whole = `daemon off; master_process off; pid pid; events {} http { ${paths.join(" ")} ${site} }`;
    writeFileSync(join(folder, "nginx.conf"), whole);
    return spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
  },
  caddy(folder, port, backend) {
    const settings = ["admin off", "skip_install_trust", "auto_https disable_redirects", "default_bind 127.0.0.1"];
    const whole = `{\n${settings.join("\n")}\nhttps_port ${port}\n}\n${deployed("Caddyfile", backend)}`;
    writeFileSync(join(folder, "Caddyfile"), whole);
    const env = { PATH: process.env.PATH, HOME: folder };
    return spawn("caddy", ["run"], { cwd: folder, env });
  },
};

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await new Promise((closed) => listener.close(closed));
  return port;
}

/** The status of a request through the proxy, from one of this machine's loopback addresses. */
async function status(port, localAddress, path, message, headers = {}) {
  const target = { host: "127.0.0.1", port, path, servername: NAME, localAddress, rejectUnauthorized: false };
  const all = { host: `${NAME}:${port}`, "content-type": "application/json", ...headers };
  const sent = request({ ...target, agent: false, method: message ? "POST" : "GET", headers: all });
  const [response] = await once(sent.end(message && JSON.stringify(message)), "response");
  return response.resume().statusCode;
}

for (const [name, startProxy] of Object.entries(proxies)) {
  test(`behind ${name}, people play across a restart, each visitor has limits of their own, and no address is logged`, async (t) => {
    const [folder, port] = [mkdtempSync(join(tmpdir(), "quadrille-proxy-")), await freePort()];
    const address = `https://${NAME}:${port}`;
    const app = new App(["--proxy", "127.0.0.1", "--public-url", address]);
    await app.start();
    const proxy = startProxy(folder, port, new URL(app.address).host);
    let log = "";
    for (const stream of [proxy.stdout, proxy.stderr]) stream.on("data", (text) => (log += text));
    t.after(async () => {
      await app.stop();
      if (proxy.kill()) await once(proxy, "exit");
      rmSync(folder, { recursive: true });
    });
    for (let tries = 0; (await status(port, "127.0.0.1", "/api/health").catch(() => 0)) !== 200; tries++) {
      assert.ok(tries < 100, `${name} did not start: ${log}`);
      await sleep(200);
    }

    const host = await app.open(`${address}/new/tictactoe/online`, { ignoreHTTPSErrors: true });
    await host.getByLabel("You play").selectOption("X");
    await button(host, "Open the room").click();
    const link = await host.getByLabel("Link to send a friend", { exact: true }).inputValue();
    const guest = await app.open(link, { ignoreHTTPSErrors: true });
    await button(guest, "Play as O").click();
    await cell(host, "b2").click();
    await guest.getByText("Your move").waitFor();
    await app.killServer();
    const { pathname } = new URL(link);
    assert.equal(await status(port, "127.0.0.1", pathname), 502);
    await app.startServer();
    await cell(guest, "a1").click();
    await reach(host, 2);

    const room = { game: "tictactoe", listed: true };
    const list = (from, forged) => status(port, from, "/api/rooms", room, { "x-forwarded-for": `192.0.2.${forged}` });
    for (let forged = 0; forged < 10; forged++) assert.equal(await list("127.0.0.2", forged), 200);
    assert.deepEqual([await list("127.0.0.2", 99), await list("127.0.0.3", 0)], [429, 200]);
    assert.ok(!log.includes(pathname.split("/").at(-1)), `the room's address was logged: ${log}`);
  });
}
