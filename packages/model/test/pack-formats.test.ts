import { gunzipSync, gzipSync } from "node:zlib";
import { readLockfile, writeLockfile } from "@skillpress/model/formats/lockfile";
import { readPackYaml, writePackYaml } from "@skillpress/model/formats/pack-yaml";
import { checkPackTarball, readTarball } from "@skillpress/model/formats/tarball";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { badPacks, goodPack, hashOf, tarball } from "../../../test/support/tarballs.ts";

async function* inPieces(bytes: Buffer, size: number) {
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

describe("a pack's tarball", () => {
  test.each(badPacks())("is refused for $fault", async ({ tarball, code, message }) => {
    await expect(checkPackTarball(tarball)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test("gives the same files however its bytes are cut up", async () => {
    const path = `${"食谱".repeat(30)}/${"é".repeat(90)}.md`;
    const property = fc.asyncProperty(
      fc.uint8Array({ maxLength: 2000, size: "max" }),
      fc.nat(600),
      async (content, n) => {
        const pack = goodPack({ files: { [path]: content } });
        const read = await checkPackTarball(inPieces(pack.tarball, n + 1));
        expect([read.sha256, read.hashes.get(`compiled/${path}`)]).toEqual([pack.sha256, hashOf(content)]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test("is refused wherever it is cut short", async () => {
    const bytes = goodPack().tarball;
    const cutInside = [100, 600, 1024].map((end) => gzipSync(gunzipSync(bytes).subarray(0, end)));
    for (const cut of [...Array.from(bytes, (_, end) => bytes.subarray(0, end)), ...cutInside]) {
      await expect(readTarball(cut)).rejects.toMatchObject({ code: "invalid-tarball" });
    }
  });

  test("has every byte in its hash, even padding after the gzip", async () => {
    const padded = Buffer.concat([goodPack().tarball, Buffer.alloc(300_000)]);
    expect((await readTarball(inPieces(padded, 1000))).sha256).toBe(hashOf(padded));
  });

  test("may list folders and begin its paths with ./", async () => {
    const bytes = tarball([{ path: "./", type: "Directory" }, { path: "./a/", type: "Directory" }, { path: "./a/b" }]);
    expect([...(await readTarball(bytes)).hashes.keys()]).toEqual(["a/b"]);
  });

  test("counts the folders that its paths imply as entries", async () => {
    const reading = readTarball(tarball([{ path: "a/b/c/d" }]), { limits: { maxEntries: 3 } });
    await expect(reading).rejects.toMatchObject({ code: "tarball-too-large" });
  });
});

describe("pack.yaml", () => {
  test("reads back as it was written", () => {
    const text = fc.string({ unit: "grapheme" }).map((each) => each.trim());
    const property = fc.property(text, (description) => {
      const pack = { name: "@a", version: "1.0.0", description, atoms: 3, namespaces: ["@a"], sha256: hashOf("") };
      const whole = { ...pack, dependencies: { "@my/cooking": ">=1.2 <3" } };
      expect(readPackYaml(writePackYaml(whole))).toEqual(whole);
    });
    fc.assert(property, { seed: 1 });
  });

  test("may come from another tool or editor", () => {
    const text = '\ufeffname: "@a"\r\nversion: 1.0.0\r\ntags: [x]\r\ndependencies:\r\n  "@b": 1.10\r\n  "@c":\r\n';
    expect(readPackYaml(Buffer.from(text, "utf16le")).dependencies).toEqual({ "@b": "1.10", "@c": "*" });
  });

  test.each([
    ['name: "@a/../b"\nversion: 1.0.0', 'pack.yaml:1: "@a/../b" is not a valid name'],
    ['name: "@a"\nversion: 1.0', 'pack.yaml:2: "1.0" is not a valid version'],
    ['name: "@a"', "it has no version"],
    ['name: "@a"\nname: "@b"', "pack.yaml:2: name is given twice"],
    ['name: "@a"\nversion: 1.0.0\ndependencies: {"@b": soon}', "not a version range"],
    ['prime-version: "2.0"', "has prime-version 2.0"],
  ])("is refused: %j", (text, message) => {
    expect(() => readPackYaml(text)).toThrow(message);
  });
});

describe("the lockfile", () => {
  const pack = { version: "1.0.0", sha256: hashOf("a"), contentSha256: hashOf("b"), remote: "https://example.com" };
  const lock = { dependencies: { "@a": "^1" }, packs: { "@a": { ...pack, dependencies: { "@b": "*" } } } };

  test("reads back as it was written", () => {
    expect(readLockfile(writeLockfile(lock))).toEqual(lock);
  });

  test("is refused if it is newer, or names a path", () => {
    expect(() => readLockfile("format: 2")).toThrow(expect.objectContaining({ code: "newer-format" }));
    expect(() => readLockfile('format: 1\npacks: {"../x": {}}')).toThrow("not the name of a pack");
  });
});
