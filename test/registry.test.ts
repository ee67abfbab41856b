import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { bearer, type Registry, startRegistry } from "./support/registry.ts";
import { readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { run, skillpress, skillpressJson } from "./support/run.ts";
import { goodPack, hashOf, type PackOptions } from "./support/tarballs.ts";

let registry: Registry;
const tokens = new Map<string, string>();

beforeAll(async () => {
  registry = await startRegistry();
});

async function publish(options: PackOptions & { name: string }) {
  const scope = options.name.split("/")[0];
  if (!tokens.has(scope)) tokens.set(scope, registry.token(scope));
  const pack = goodPack(options);
  const response = await registry.publish(pack, tokens.get(scope));
  return { pack, status: response.status, body: await response.json() };
}

const get = (path: string, init?: RequestInit) => fetch(registry.url + path, init);
const getJson = async (path: string, init?: RequestInit) => (await get(path, init)).json();
const hashOfBody = async (response: Response) => hashOf(new Uint8Array(await response.arrayBuffer()));

describe("routes", () => {
  test.each(["@kitchen", "@my/cooking", "@my/кухня"])("%s is published, listed and downloaded", async (name) => {
    const dependencies = { "@pantry": "^1.0.0" };
    const { pack, status, body } = await publish({ name, dependencies });
    const path = `/pack/${encodeURIComponent(name)}`;
    const url = `${registry.url}${path}/1.0.0`;
    expect({ status, body }).toMatchObject({ status: 201, body: { name, version: "1.0.0", sha256: pack.sha256, url } });
    expect(await getJson(path)).toEqual({
      name,
      versions: [{ version: "1.0.0", published_at: expect.stringMatching(/^\d{4}-.*Z$/) }],
      latest: "1.0.0",
    });
    const manifest = await getJson(`${path}/1.0.0`);
    expect(manifest).toMatchObject({ "prime-version": "1.0", name, dependencies, sha256: pack.sha256 });
    const download = await fetch(manifest.tarball_url);
    expect(download.headers.get("content-type")).toBe("application/gzip");
    expect(await hashOfBody(download)).toBe(pack.sha256);
  });

  test("latest goes by semver, and is a prerelease only while there is nothing else", async () => {
    const steps = [
      ["1.0.0-rc.2", "1.0.0-rc.2"],
      ["1.0.0-rc.10", "1.0.0-rc.10"],
      ["0.10.0", "0.10.0"],
      ["0.9.0", "0.10.0"],
      ["2.0.0-beta", "0.10.0"],
    ];
    for (const [version, latest] of steps) {
      await publish({ name: "@my/order", version });
      expect((await getJson("/pack/%40my%2Forder")).latest).toBe(latest);
      expect((await getJson("/pack/%40my%2Forder/latest")).version).toBe(latest);
    }
    const { versions } = await getJson("/pack/%40my%2Forder");
    expect(versions.map(({ version }) => version).join(" ")).toBe("0.9.0 0.10.0 1.0.0-rc.2 1.0.0-rc.10 2.0.0-beta");
  });

  test("a version never changes, even under other build metadata", async () => {
    const { pack, body } = await publish({ name: "@my/fixed", version: "1.0.0+a" });
    for (const version of ["1.0.0+a", "1.0.0+b", "1.0.0"]) {
      const again = await publish({ name: "@my/fixed", version, description: "Other" });
      expect(again).toMatchObject({ status: 409, body: { error: { code: "version-exists" } } });
    }
    expect(await hashOfBody(await fetch(`${body.url}/tarball`))).toBe(pack.sha256);
  });

  test("names and versions that differ only in case do not share a path on any system", async () => {
    for (const name of ["@my/case", "@my/Case"]) {
      for (const version of ["1.0.0-rc", "1.0.0-RC"]) expect((await publish({ name, version })).status).toBe(201);
    }
    const paths = Object.keys(readTree(registry.data));
    expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(paths.length);
  });

  test("an ETag gives 304, and HEAD the length", async () => {
    const { pack } = await publish({ name: "@my/cached" });
    const path = "/pack/%40my%2Fcached/1.0.0/tarball";
    const { headers } = await get(path, { method: "HEAD" });
    expect(Object.fromEntries(headers)).toMatchObject({
      etag: `"${pack.sha256}"`,
      "content-length": String(pack.tarball.length),
    });
    const statusFor = async (at: string, etag: string) =>
      (await get(at, { headers: { "if-none-match": etag } })).status;
    expect(await statusFor(path, `"${pack.sha256}"`)).toBe(304);
    expect(await statusFor(path, `"other", W/"${pack.sha256}"`)).toBe(304);
    expect(await statusFor(path, '"other"')).toBe(200);

    const listing = (await get("/pack/%40my%2Fcached")).headers.get("etag");
    expect(await statusFor("/pack/%40my%2Fcached", listing)).toBe(304);
    await publish({ name: "@my/cached", version: "1.0.1" });
    expect(await statusFor("/pack/%40my%2Fcached", listing)).toBe(200);
  });

  test("search ranks names over descriptions, and gives each pack's latest version", async () => {
    await publish({ name: "@my/oven", description: "Baking sourdough loaves" });
    await publish({ name: "@my/sourdough", description: "Starters" });
    await publish({ name: "@my/sourdough", version: "1.1.0", description: "Starters 发酵面包" });
    const names = async (query: string) => (await getJson(`/search?${query}`)).results.map(({ name }) => name);
    expect((await getJson("/search?q=Sourdough")).results).toEqual([
      { name: "@my/sourdough", version: "1.1.0", description: "Starters 发酵面包", score: expect.any(Number) },
      { name: "@my/oven", version: "1.0.0", description: "Baking sourdough loaves", score: expect.any(Number) },
    ]);
    expect(await names("q=bake")).toEqual(["@my/oven"]);
    expect(await names("q=sourd")).toEqual(["@my/sourdough"]);
    expect(await names("q=面包")).toEqual(["@my/sourdough"]);
    expect(await names("q=sourdough&limit=1")).toEqual(["@my/sourdough"]);
    expect(await names("q=plumbing")).toEqual([]);
    expect(await names("q=")).toEqual(expect.arrayContaining(["@my/oven", "@my/sourdough"]));
  });

  test.each([
    ["/pack/%40nobody", 404, "pack-not-found"],
    ["/pack/%40nobody/1.0.0/tarball", 404, "pack-not-found"],
    ["/pack/..%2Ftokens", 404, "pack-not-found"],
    ["/pack/%00%E0%A4", 404, "pack-not-found"],
    ["/pack/%40my%2Fsome/9.9.9", 404, "version-not-found"],
    ["/pack/%40my%2Fsome/..%2F..%2Fregistry.json/tarball", 404, "version-not-found"],
    ["/registry.json", 404, "route-not-found"],
    ["/publish", 405, "method-not-allowed"],
    ["/search?limit=many", 400, "usage"],
  ])("GET %s is %i", async (path, status, code) => {
    await publish({ name: "@my/some" });
    const response = await get(path);
    expect([response.status, (await response.json()).error.code]).toEqual([status, code]);
  });

  test.each([
    [{ "x-forwarded-proto": "https", "x-forwarded-host": "packs.example, inner" }, "https://packs.example"],
    [{ forwarded: 'for=10.0.0.1;proto=https;host="packs.example:8443"' }, "https://packs.example:8443"],
    [{ "x-forwarded-host": "packs.example", "x-forwarded-prefix": "/prime/" }, "http://packs.example/prime"],
    [{ "x-forwarded-host": "a@b/c", "x-forwarded-proto": "file", "x-forwarded-prefix": "@x" }, undefined],
  ])("URLs follow a proxy's %j", async (headers, base) => {
    await publish({ name: "@my/some" });
    const path = "/pack/%40my%2Fsome/1.0.0";
    expect((await getJson(path, { headers })).tarball_url).toBe(`${base ?? registry.url}${path}/tarball`);
  });

  test("a lost file is a 500 that names no path, and the log has the cause", async () => {
    const damaged = await startRegistry();
    const { url } = await (await damaged.publish(goodPack(), damaged.token("@kitchen"))).json();
    rmSync(
      join(
        damaged.data,
        Object.keys(readTree(damaged.data)).find((path) => path.endsWith(".gz")),
      ),
    );
    const response = await fetch(`${url}/tarball`);
    expect([response.status, await response.text()]).toEqual([500, expect.not.stringContaining("pack.tar.gz")]);
    await damaged.stop();
    expect(damaged.log()).toMatch(/error: ENOENT.*pack\.tar\.gz/);
  });
});

test.each([
  ["@by-file", "@"],
  ["@by-text", "<"],
])("curl alone publishes and downloads what `pack` wrote (%s)", (name, form) => {
  const cwd = tempRepo({ "skills/bake/SKILL.md": skill("bake") });
  expect(skillpress(["build", "--name", name], { cwd }).status).toBe(0);
  expect(skillpress(["pack"], { cwd }).status).toBe(0);
  const tarball = `release/${readdirSync(join(cwd, "release")).find((file) => file.endsWith(".tar.gz"))}`;
  const curl = (...args: string[]) => run("curl", ["-fsS", "--noproxy", "127.0.0.1", ...args], { cwd }).stdout;
  const parts = ["-F", `manifest=${form}release/pack.yaml`, "-F", `tarball=${form}${tarball}`];
  const { url } = JSON.parse(
    curl("-H", `Authorization: Bearer ${registry.token(name)}`, ...parts, `${registry.url}/publish`),
  );
  curl("-o", "got.tar.gz", JSON.parse(curl(url)).tarball_url);
  expect(readFileSync(join(cwd, "got.tar.gz"))).toEqual(readFileSync(join(cwd, tarball)));
});

describe("tokens", () => {
  const tokenCommand = (...args: string[]) => skillpressJson(["registry", "token", "--data", registry.data, ...args]);

  test("a token publishes its own scope only", async () => {
    const token = registry.token("@own");
    const statusOf = async (name: string, as?: string) => (await registry.publish(goodPack({ name }), as)).status;
    expect(await statusOf("@own")).toBe(401);
    expect(await statusOf("@own", `${token}x`)).toBe(401);
    expect(await statusOf("@owner", token)).toBe(403);
    expect(await statusOf("@own", registry.token("@own/part"))).toBe(403);
    expect(await statusOf("@own", registry.token("@own", "--read-only"))).toBe(403);
    expect(await statusOf("@own", token)).toBe(201);
  });

  test("tokens are stored hashed, listed, and revoked while the server runs", async () => {
    const [first, second] = [tokenCommand("@team").json, tokenCommand("@team").json];
    expect(JSON.stringify(readTree(registry.data))).not.toContain(first.token.slice(4));
    expect(tokenCommand("@team", "--list").json.tokens).toEqual([first, second].map(({ token, ...grant }) => grant));
    const statusOf = async ({ token }, version: string) =>
      (await registry.publish(goodPack({ name: "@team", version }), token)).status;
    expect(await statusOf(first, "1.0.0")).toBe(201);
    expect(tokenCommand("--revoke", first.id).json.revoked.scope).toBe("@team");
    expect([await statusOf(first, "1.0.1"), await statusOf(second, "1.0.1")]).toEqual([401, 201]);
    expect(tokenCommand("--revoke", second.token).status).toBe(0);
    expect(await statusOf(second, "1.0.2")).toBe(401);
    expect(tokenCommand("--revoke", first.id)).toMatchObject({
      status: 1,
      json: { error: { code: "token-not-found" } },
    });
  });

  test("--private guards every read but /health, and no token reaches the log", async () => {
    const guarded = await startRegistry({ args: ["--private", "--public-url", "https://packs.example/prime/"] });
    const [writer, reader] = [guarded.token("@kitchen"), guarded.token("@guests", "--read-only")];
    const release = "/pack/%40kitchen/1.0.0";
    expect((await (await guarded.publish(goodPack(), writer)).json()).url).toBe(
      `https://packs.example/prime${release}`,
    );
    for (const path of ["/pack/%40kitchen", release, `${release}/tarball`, "/search?q=kitchen"]) {
      const refused = await fetch(guarded.url + path);
      expect([refused.status, refused.headers.get("www-authenticate")]).toEqual([
        401,
        expect.stringMatching(/^Bearer/),
      ]);
      const allowed = await fetch(guarded.url + path, { headers: bearer(reader) });
      expect([allowed.status, allowed.headers.get("cache-control")]).toEqual([200, "private, no-cache"]);
    }
    expect(await (await fetch(`${guarded.url}/health`)).json()).toEqual({ status: "ok" });
    expect((await fetch(`${guarded.url}/pack/${writer}?token=${reader}`)).status).toBe(401);
    await guarded.stop();
    expect(guarded.log()).toMatch(/ POST \/publish 201 \d+ms$/m);
    expect(guarded.log()).toMatch(/\/tarball 200 \d+ms$/m);
    for (const token of [writer, reader]) expect(guarded.log()).not.toContain(token);
  });
});

describe("the command", () => {
  test.each([
    [["token"], "Name the scope"],
    [["token", "kitchen"], "such as @kitchen"],
    [["serve", "--port", "70000"], "0 to 65535"],
    [["serve", "--max-upload", "lots"], "such as 500KB"],
    [["serve", "--public-url", "packs.example"], "such as https://"],
  ])("%j is wrong usage, and writes nothing", (args, message) => {
    const cwd = tempRepo();
    expect(skillpress(["registry", ...args], { cwd })).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
    expect(readdirSync(cwd)).toEqual([]);
  });

  test("a port in use and a newer data folder are refused", () => {
    const data = tempRepo();
    const serve = () => skillpressJson(["registry", "serve", "--data", data, "--port", new URL(registry.url).port]);
    expect(serve()).toMatchObject({ status: 2, json: { error: { code: "cannot-listen" } } });
    writeFiles(data, { "registry.json": '{"format": 2}' });
    expect(serve()).toMatchObject({ status: 1, json: { error: { code: "newer-format" } } });
  });
});
