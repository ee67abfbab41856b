import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { bearer, type Registry, startRegistry } from "./support/registry.ts";
import { skillpress } from "./support/run.ts";
import { badPacks, goodPack, hashOf, type TestPack } from "./support/tarballs.ts";

const FORM = { "content-type": "multipart/form-data; boundary=edge" };
const PATIENT = { timeout: 60_000 };
const onWindows = process.platform === "win32";

const noisyPack = (bytes: number, version = "1.0.0") => goodPack({ version, files: { noise: randomBytes(bytes) } });
const contentsOf = ({ data }: Registry, folder: string) => readdirSync(join(data, folder), { recursive: true });

function formOf(...parts: [name: string, content: string | Buffer][]): Buffer {
  const pieces = parts.flatMap(([name, content]) => [
    `--edge\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n`,
    content,
    "\r\n",
  ]);
  return Buffer.concat([...pieces, "--edge--"].map((piece) => Buffer.from(piece)));
}

/** Sends all but the end of a publish, with no length given, and waits until the server is writing the tarball. */
async function beginUpload(registry: Registry, pack: TestPack, token: string) {
  const body = formOf(["manifest", pack.manifest], ["tarball", pack.tarball]);
  const upload = request(`${registry.url}/publish`, { method: "POST", headers: { ...FORM, ...bearer(token) } });
  const status = new Promise((resolve) => {
    upload.on("response", (response) => resolve(response.resume().statusCode)).on("error", () => resolve("cut off"));
  });
  upload.write(body.subarray(0, -100));
  await expect.poll(() => contentsOf(registry, "staging").join(), PATIENT).toContain("pack.tar.gz");
  return { status, finish: () => upload.end(body.subarray(-100)), abort: () => upload.destroy() };
}

async function downloadedHash({ url }: Registry, version: string): Promise<string> {
  return hashOf(new Uint8Array(await (await fetch(`${url}/pack/%40kitchen/${version}/tarball`)).arrayBuffer()));
}

describe("a refused upload leaves nothing behind", () => {
  let registry: Registry;
  let token: string;
  const good = goodPack();

  beforeAll(async () => {
    registry = await startRegistry({ args: ["--max-upload", "2MB", "--max-unpacked", "4MB"] });
    token = registry.token("@kitchen");
  });

  const leftovers = () => [...contentsOf(registry, "staging"), ...contentsOf(registry, "packs")];
  const post = (body: Buffer, headers = FORM) =>
    fetch(`${registry.url}/publish`, { method: "POST", body, headers: { ...headers, ...bearer(token) } });

  async function expectRefusal(sent: Promise<Response>, status: number, message: RegExp): Promise<void> {
    const response = await sent;
    expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringMatching(message)]);
    expect(leftovers()).toEqual([]);
  }

  test.each(badPacks())("a tarball with $fault", (pack) =>
    expectRefusal(registry.publish(pack, token), pack.code === "tarball-too-large" ? 413 : 400, pack.message),
  );

  test.each([
    ["a wrong hash", good.manifest.replace(good.sha256, hashOf("other")), /sha256/],
    ["another version", good.manifest.replace('"1.0.0"', '"1.0.1"'), /version "1.0.1"/],
    ["another name", 'name: "@kitchen/sink"\nversion: 1.0.0', /name "@kitchen\/sink"/],
    ["other dependencies", good.manifest.replace("{}", '{"@salt": "*"}'), /dependencies/],
    ["a loose version", 'name: "@kitchen"\nversion: one', /manifest:2: .*version/],
    ["a path for a name", 'name: "@kitchen/../x"\nversion: 1.0.0', /name/],
    ["broken YAML", "name: [", /manifest:\d/],
  ])("a manifest with %s", (_, manifest, message) =>
    expectRefusal(registry.publish({ ...good, manifest }, token), 400, message),
  );

  test("another scope's tarball under one's own manifest", () => {
    const pack = { manifest: 'name: "@kitchen"\nversion: 1.0.0', tarball: goodPack({ name: "@other" }).tarball };
    return expectRefusal(registry.publish(pack, token), 400, /@other/);
  });

  test("missing or repeated parts, or no form at all", async () => {
    await expectRefusal(post(formOf(["manifest", good.manifest])), 400, /no part named "tarball"/);
    await expectRefusal(post(formOf(["tarball", good.tarball])), 400, /no part named "manifest"/);
    await expectRefusal(post(formOf(["tarball", good.tarball], ["tarball", good.tarball])), 400, /two parts/);
    await expectRefusal(post(good.tarball, { "content-type": "application/gzip" }), 400, /not multipart/);
    await expectRefusal(post(good.tarball, { "content-type": "multipart/form-data" }), 400, /boundary/);
  });

  test("a body that stops at any byte", async () => {
    const body = formOf(["note", "ignored"], ["manifest", good.manifest], ["tarball", good.tarball]);
    const cut = (end: number) => expectRefusal(post(body.subarray(0, end)), 400, /cannot be read/);
    await fc.assert(fc.asyncProperty(fc.nat(body.length - 1), cut), { seed: 6, numRuns: 100 });
  });

  test("any jumble of a form's pieces", async () => {
    const header = (name: string) => `Content-Disposition: form-data; name="${name}"\r\n`;
    const piece = fc.constantFrom(
      "\r\n--edge\r\n",
      "\r\n--edge--",
      "\r\n",
      "-",
      "x: y",
      header("manifest"),
      header("tarball"),
    );
    const send = (pieces: string[]) => expectRefusal(post(Buffer.from(`--edge\r\n${pieces.join("")}`)), 400, /./);
    await fc.assert(fc.asyncProperty(fc.array(piece, { maxLength: 14, size: "max" }), send), { seed: 6, numRuns: 200 });
  });

  test("too many bytes, declared or not", async () => {
    await expectRefusal(registry.publish(noisyPack(4 << 20), token), 413, /2,097,152 bytes/);
    await expectRefusal(registry.publish({ ...good, manifest: "#".repeat(300_000) }, token), 413, /manifest/);
    for (const name of ["tarball", "ignored"]) {
      const upload = request(`${registry.url}/publish`, { method: "POST", headers: { ...FORM, ...bearer(token) } });
      // Never ended: the answer must not wait for the rest.
      upload.on("error", () => {}).write(formOf([name, Buffer.alloc(4 << 20)]));
      const [response] = await once(upload, "response");
      upload.destroy();
      expect([response.statusCode, leftovers()]).toEqual([413, []]);
    }
  });

  test("a client that sends everything before it reads is not cut off", async () => {
    const { hostname, port } = new URL(registry.url);
    const body = formOf(["tarball", Buffer.alloc(80 << 20)]);
    const socket = connect(Number(port), hostname).pause();
    socket.write(`POST /publish HTTP/1.1\r\nHost: ${hostname}\r\nContent-Length: ${body.length}\r\n\r\n`);
    await once(socket.end(body), "finish");
    expect((await socket.toArray()).join("")).toMatch(/^HTTP\/1.1 401/);
  });

  test("a client that goes away", async () => {
    (await beginUpload(registry, noisyPack(200_000), token)).abort();
    await expect.poll(() => readdirSync(join(registry.data, "staging")), PATIENT).toEqual([]);
    expect(leftovers()).toEqual([]);
  });

  test("a token revoked during the upload", async () => {
    const doomed = registry.token("@kitchen");
    const upload = await beginUpload(registry, good, doomed);
    skillpress(["registry", "token", "--data", registry.data, "--revoke", doomed]);
    upload.finish();
    expect([await upload.status, leftovers()]).toEqual([401, []]);
  });
});

test("a manifest may be brief, in UTF-16, and after the tarball", async () => {
  const registry = await startRegistry();
  const manifest = Buffer.from('\ufeffname: "@kitchen"\r\nversion: 1.0.0\r\n', "utf16le");
  const body = formOf(["tarball", goodPack({ dependencies: { "@salt": "^1.0.0" } }).tarball], ["manifest", manifest]);
  const headers = { ...FORM, ...bearer(registry.token("@kitchen")) };
  const { url } = await (await fetch(`${registry.url}/publish`, { method: "POST", body, headers })).json();
  expect(await (await fetch(url)).json()).toMatchObject({
    description: "Recipes",
    dependencies: { "@salt": "^1.0.0" },
  });
});

test("a tarball too large to keep in memory is streamed back whole", async () => {
  const [registry, pack] = [await startRegistry(), noisyPack(3 << 20)];
  expect((await registry.publish(pack, registry.token("@kitchen"))).status).toBe(201);
  expect(await downloadedHash(registry, pack.version)).toBe(pack.sha256);
});

test.each([1, 2])("of 20 simultaneous publishes to %i process(es), exactly one wins", async (count) => {
  const first = await startRegistry();
  const servers = count === 1 ? [first] : [first, await startRegistry({ data: first.data })];
  const token = first.token("@kitchen");
  const packs = Array.from({ length: 20 }, () => noisyPack(20_000));
  const responses = await Promise.all(packs.map((pack, index) => servers[index % count].publish(pack, token)));
  const statuses = responses.map(({ status }) => status);
  expect(statuses.toSorted()).toEqual([201, ...Array(19).fill(409)]);
  for (const server of servers) expect(await downloadedHash(server, "1.0.0")).toBe(packs[statuses.indexOf(201)].sha256);
  expect(contentsOf(first, "staging")).toEqual([]);
});

test("a server that starts leaves another's upload alone", async () => {
  const first = await startRegistry();
  const upload = await beginUpload(first, goodPack(), first.token("@kitchen"));
  await startRegistry({ data: first.data });
  upload.finish();
  expect(await upload.status).toBe(201);
});

test("SIGKILL during uploads loses no acknowledged version and exposes no partial one", async () => {
  let registry = await startRegistry();
  const token = registry.token("@kitchen");
  const sent = new Map<string, string>();
  const acknowledged: string[] = [];
  for (const killAfter of [1, 3, 6, 10]) {
    const stalled = noisyPack(100_000, `0.0.${killAfter}`);
    await beginUpload(registry, stalled, token);
    const goal = acknowledged.length + killAfter;
    async function publishUntilKilled(): Promise<void> {
      while (acknowledged.length < goal) {
        const pack = noisyPack(100_000, `1.0.${sent.size}`);
        sent.set(pack.version, pack.sha256);
        const response = await registry.publish(pack, token).catch(() => undefined);
        if (!response) break;
        expect(response.status).toBe(201);
        acknowledged.push(pack.version);
      }
      await registry.stop("SIGKILL");
    }
    await Promise.all(Array.from({ length: 8 }, publishUntilKilled));
    expect(acknowledged.length).toBeGreaterThanOrEqual(goal);
    expect(contentsOf(registry, "staging")).not.toEqual([]);

    registry = await startRegistry({ data: registry.data });
    expect(contentsOf(registry, "staging")).toEqual([]);
    const listed = (await (await fetch(`${registry.url}/pack/%40kitchen`)).json()).versions.map((each) => each.version);
    expect(listed).toEqual(expect.arrayContaining(acknowledged));
    for (const version of listed) expect(await downloadedHash(registry, version)).toBe(sent.get(version));
    expect((await registry.publish(stalled, token)).status).toBe(201);
    sent.set(stalled.version, stalled.sha256);
  }
});

describe.skipIf(onWindows)("shutdown", () => {
  async function signalDuringUpload(signal: NodeJS.Signals) {
    const registry = await startRegistry();
    const upload = await beginUpload(registry, goodPack(), registry.token("@kitchen"));
    const stopped = registry.stop(signal);
    const isListening = () => fetch(`${registry.url}/health`).then(Boolean, () => false);
    await expect.poll(isListening, PATIENT).toBe(false);
    return { registry, upload, stopped };
  }

  test.each(["SIGINT", "SIGTERM"] as const)("%s lets an upload finish", async (signal) => {
    const { upload, stopped } = await signalDuringUpload(signal);
    upload.finish();
    expect([await upload.status, await stopped]).toEqual([201, 0]);
  });

  test("a second signal cuts it off, and nothing is left", async () => {
    const { registry, upload } = await signalDuringUpload("SIGINT");
    expect([await registry.stop("SIGINT"), await upload.status]).toEqual([0, "cut off"]);
    expect(contentsOf(registry, "staging")).toEqual([]);
    expect(registry.log()).toContain("POST /publish aborted");
  });
});
