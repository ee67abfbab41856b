import { readdirSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { describe, expect, test } from "vitest";
import { mockRegistry, runClient } from "./support/mock-registry.ts";
import { readTree, tempRepo } from "./support/repo.ts";
import { goodPack } from "./support/tarballs.ts";

const TOKEN = "a-secret-token";
const env = { SKILLPRESS_TOKEN: TOKEN };
const pack = goodPack();
const isTarball = (request: IncomingMessage) => request.url?.endsWith("/tarball");
const askForToken = (request: IncomingMessage, response: ServerResponse) =>
  !request.headers.authorization && response.writeHead(401).end();
const tokensSeen = ({ requests }: { requests: { authorization?: string }[] }) =>
  new Set(requests.map(({ authorization }) => authorization));

function install(urls: string[], ...flags: string[]) {
  const cwd = tempRepo();
  const remotes = urls.flatMap((url) => ["--remote", url]);
  return Object.assign(runClient(["install", "@kitchen", ...remotes, ...flags], { cwd, env }), { cwd });
}

function publish(url: string) {
  return runClient(["publish", "a.tar.gz", "--remote", url], { cwd: tempRepo({ "a.tar.gz": pack.tarball }), env });
}

describe("a token", () => {
  test("goes to the first remote, and not to the second or into any file", async () => {
    const [first, second] = [await mockRegistry([], askForToken), await mockRegistry([pack])];
    const running = install([first.url, second.url]);
    expect((await running).status).toBe(0);
    expect(tokensSeen(first)).toContain(`Bearer ${TOKEN}`);
    expect(tokensSeen(second)).toEqual(new Set([undefined]));
    expect(JSON.stringify(readTree(running.cwd))).not.toContain(TOKEN);
  });

  test("is for PRIME_REGISTRY when that is set", async () => {
    const [own, other] = [await mockRegistry([]), await mockRegistry([pack], askForToken)];
    await runClient(["install", "@kitchen", "--remote", other.url], {
      cwd: tempRepo(),
      env: { ...env, PRIME_REGISTRY: own.url },
    });
    expect(tokensSeen(other)).toEqual(new Set([undefined]));
  });

  test.each(["redirect", "tarball_url"])("does not follow a %s, even when asked for", async (way) => {
    const other = await mockRegistry([pack], askForToken);
    const target = `${other.url}/pack/%40kitchen/1.0.0/tarball`;
    const { name, version, sha256 } = pack;
    const own = await mockRegistry([pack], (request, response) => {
      if (askForToken(request, response)) return true;
      if (way === "redirect") return isTarball(request) && response.writeHead(302, { location: target }).end();
      return (
        request.url?.endsWith(version) && response.end(JSON.stringify({ name, version, sha256, tarball_url: target }))
      );
    });
    expect((await install([own.url])).json.error.code).toBe("unauthorized");
    expect(tokensSeen(other)).toEqual(new Set([undefined]));
  });

  test("does not follow the redirect of an upload", async () => {
    const other = await mockRegistry([]);
    const own = await mockRegistry([], (_, response) => response.writeHead(307, { location: other.url }).end());
    expect((await publish(own.url)).json.error.status).toBe(307);
    expect(other.requests).toEqual([]);
  });

  test("does not go to a remote that only the lockfile names", async () => {
    const registry = await mockRegistry([pack], askForToken);
    const lock = `format: 1\ndependencies: {"@kitchen": ^1}\npacks:
      "@kitchen": {version: 1.0.0, sha256: ${pack.sha256}, remote: "${registry.url}"}`;
    await runClient(["install"], { cwd: tempRepo({ ".primes/lock.yaml": lock }), env });
    expect(tokensSeen(registry)).toEqual(new Set([undefined]));
  });

  test("is not printed when a server repeats it, or when it is in the address", async () => {
    const { url } = await mockRegistry([], (request, response) =>
      response.writeHead(401).end(JSON.stringify({ error: { message: `Bad ${request.headers.authorization}` } })),
    );
    const [repeated, inAddress] = [await publish(url), await publish(url.replace("//", `//me:${TOKEN}@`))];
    expect(repeated.stderr).toContain("Bad Bearer [token]");
    expect(inAddress.json.error.code).toBe("invalid-remote");
    expect(JSON.stringify([repeated, inAddress])).not.toContain(TOKEN);
  });
});

describe("a failing network", () => {
  test("is tried three times, and the next remote is not asked", async () => {
    const [first, second] = [await mockRegistry([], (_, r) => r.writeHead(503).end()), await mockRegistry([pack])];
    expect((await install([first.url, second.url])).json.error.status).toBe(503);
    expect([first.requests.length, second.requests.length]).toEqual([3, 0]);
  });

  test("may cut a download short once", async () => {
    let downloads = 0;
    const { url } = await mockRegistry([pack], (request, response) => {
      if (!isTarball(request) || downloads++ > 0) return false;
      response.write(pack.tarball.subarray(0, 50), () => response.destroy());
      return true;
    });
    expect([(await install([url])).status, downloads]).toEqual([0, 2]);
  });

  test("times out when it stalls", async () => {
    const { url } = await mockRegistry([], (_, response) => response.write("{"));
    expect((await install([url], "--timeout", "0.1")).json.error.message).toContain("timed out");
  });

  test.skipIf(process.platform === "win32")("can be interrupted, which leaves nothing", async () => {
    const { url } = await mockRegistry([pack], (request) => isTarball(request) && running.child.kill("SIGINT"));
    const running = install([url]);
    expect([(await running).status, readdirSync(running.cwd)]).toEqual([130, []]);
  });

  test.each([
    ["is a success if the first try landed", pack, 0],
    ["fails if another tarball took the version", goodPack({ description: "Other" }), 1],
  ])("a retried publish %s", async (_, stored, status) => {
    let posts = 0;
    const { url } = await mockRegistry([stored], (request, response) => {
      if (request.method !== "POST") return false;
      return posts++ === 0 ? response.destroy() : response.writeHead(409).end();
    });
    expect([(await publish(url)).status, posts]).toEqual([status, 2]);
  });

  test("a web page is not taken for a registry", async () => {
    const { url } = await mockRegistry([], (_, response) => response.end("<html>Sign in</html>"));
    expect((await publish(url)).json.error.code).toBe("invalid-answer");
    expect((await install([url])).json.error.code).toBe("invalid-answer");
  });
});
