import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { mockRegistry, runClient } from "./support/mock-registry.ts";
import { tempRepo } from "./support/repo.ts";
import { badPacks, goodPack, hashOf } from "./support/tarballs.ts";

const { tarball, sha256 } = goodPack({ name: "@other" });
const needy = goodPack({ dependencies: { "@hidden": "^1" } });

test.each([
  ...badPacks(),
  { ...goodPack(), sha256: hashOf(""), fault: "a wrong hash", code: "hash-mismatch", message: /its manifest gives/ },
  { ...goodPack(), tarball, sha256, fault: "another pack", code: "manifest-mismatch", message: /holds @other/ },
  { ...needy, manifest: goodPack().manifest, fault: "an unlisted need", code: "manifest-mismatch", message: /@hidden/ },
])("install refuses $fault, and leaves nothing behind", async (pack) => {
  const { url } = await mockRegistry([pack]);
  const cwd = tempRepo();
  const { status, json } = await runClient(["install", "@kitchen", "--remote", url], { cwd });
  expect([status, json.error]).toMatchObject([1, { code: pack.code, message: expect.stringMatching(pack.message) }]);
  expect(readdirSync(dirname(cwd), { recursive: true })).toEqual(["repo"]);
});

test.each([
  ["an unsafe tarball", { "a.tar.gz": goodPack({ extra: [{ path: "../out" }] }).tarball }, "invalid-tarball"],
  [
    "a tarball that changed after packing",
    { "a.tar.gz": needy.tarball, "pack.yaml": goodPack().manifest },
    "hash-mismatch",
  ],
])("publish does not send %s", async (_, files, code) => {
  const { url, requests } = await mockRegistry([]);
  const options = { cwd: tempRepo(files), env: { SKILLPRESS_TOKEN: "secret" } };
  expect((await runClient(["publish", "a.tar.gz", "--remote", url], options)).json.error.code).toBe(code);
  expect(requests).toEqual([]);
});
