import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { type AddressInfo, connect, type Server } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { runClient } from "./support/mock-registry.ts";
import { type Registry, startRegistry } from "./support/registry.ts";
import { tempRepo } from "./support/repo.ts";
import { run } from "./support/run.ts";
import { goodPack } from "./support/tarballs.ts";

const MAKE_CERTIFICATE =
  "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key -out cert";

/** Gives `127.0.0.1:port`. */
async function listen(server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

describe.skipIf(spawnSync("openssl", ["version"]).status !== 0)("a registry behind HTTPS (needs openssl)", () => {
  const keys = tempRepo();
  let registry: Registry;
  let token: string;
  beforeAll(async () => {
    expect(run("openssl", MAKE_CERTIFICATE.split(" "), { cwd: keys }).status).toBe(0);
    registry = await startRegistry();
    token = registry.token("@kitchen");
    expect((await registry.publish(goodPack(), token)).ok).toBe(true);
  });

  /** The registry's HTTPS front, and a proxy that gives these answers before it tunnels, to that front only. */
  async function setUp(answers: (number | "nothing")[] = []) {
    const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(keys, name)));
    const front = await listen(
      createHttpsServer({ key, cert }, (incoming, outgoing) => {
        const options = { method: incoming.method, headers: { ...incoming.headers, "x-forwarded-proto": "https" } };
        incoming.pipe(
          request(registry.url + incoming.url, options, (answer) =>
            answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers)),
          ),
        );
      }),
    );
    const tunnels: { to?: string; login?: string }[] = [];
    const proxy = await listen(
      createServer().on("connect", ({ url, headers }, socket) => {
        tunnels.push({ to: url, login: headers["proxy-authorization"] });
        socket.on("error", () => {});
        const answer = answers.shift();
        if (answer === "nothing") return void socket.resume().on("end", () => socket.end());
        if (answer) return void socket.end(`HTTP/1.1 ${answer} No\r\n\r\n`);
        socket.write("HTTP/1.1 200 OK\r\n\r\n");
        pipeline(socket, connect(Number(front.split(":")[1]), "127.0.0.1"), socket, () => {});
      }),
    );
    const cwd = tempRepo({ "new.tar.gz": goodPack({ version: "2.0.0" }).tarball });
    const settings = { NODE_EXTRA_CA_CERTS: join(keys, "cert"), PRIME_REGISTRY: `https://${front}` };
    const client = (command: string, env: Record<string, string | undefined>) =>
      runClient(command.split(" "), { cwd, env: { ...settings, SKILLPRESS_TOKEN: token, ...env } });
    return { front, proxy, tunnels, client };
  }

  test("publish and install go through HTTPS_PROXY, with its password", async () => {
    const { front, proxy, tunnels, client } = await setUp();
    const env = { HTTPS_PROXY: `http://me:p%40ss@${proxy}` };
    for (const command of ["publish new.tar.gz", "install @kitchen@2.0.0"]) {
      const { status, stdout } = await client(command, env);
      expect(status, stdout).toBe(0);
      expect(tunnels.splice(0)).toContainEqual({ to: front, login: `Basic ${btoa("me:p@ss")}` });
    }
  });

  test("NO_PROXY and plain HTTP go direct", async () => {
    const { proxy, tunnels, client } = await setUp();
    for (const env of [{ NO_PROXY: "localhost, 127.0.0.1" }, { PRIME_REGISTRY: registry.url }])
      expect((await client("install @kitchen", { HTTPS_PROXY: `http://${proxy}`, ...env })).status).toBe(0);
    expect(tunnels).toEqual([]);
  });

  test("a proxy without a scheme speaks HTTP, and is tried again when it is busy", async () => {
    const { proxy, client, tunnels } = await setUp([503]);
    expect((await client("install @kitchen", { https_proxy: proxy })).status).toBe(0);
    expect(tunnels.length).toBeGreaterThan(1);
  });

  test.each([
    [407, "the proxy answered with status 407"],
    ["nothing", "timed out"],
  ] as const)("a proxy that answers %s is named, without its password", async (answer, cause) => {
    const { proxy, client } = await setUp([answer]);
    const env = { HTTPS_PROXY: `http://me:secret@${proxy}` };
    const { json, stdout, stderr } = await client("publish new.tar.gz --timeout 1", env);
    expect(json.error.message).toContain(`through the proxy http://${proxy}`);
    expect(json.error.message).toContain(cause);
    expect(stdout + stderr).not.toContain("secret");
  });

  test("an unknown certificate and a SOCKS proxy are refused, with the fix", async () => {
    const { proxy, client } = await setUp();
    const untrusted = await client("install @kitchen", { HTTPS_PROXY: proxy, NODE_EXTRA_CA_CERTS: undefined });
    expect(untrusted.json.error.hint).toContain("NODE_EXTRA_CA_CERTS");
    const socks = await client("install @kitchen", { HTTPS_PROXY: `socks5://${proxy}` });
    expect(socks.json.error.message).toBe("HTTPS_PROXY is not the address of an HTTP or HTTPS proxy.");
  });
});
