import { chownSync, linkSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "@skillpress/model/replace-file";
import { expect, test } from "vitest";
import { readTree, skill, tempRepo } from "./support/repo.ts";
import { skillpressJson } from "./support/run.ts";

test("a build from the wrong folder leaves a good one as it is", () => {
  const root = tempRepo({ "skills/bake/SKILL.md": skill("bake") });
  const dist = join(root, "dist");
  expect(skillpressJson(["build"], { cwd: root }).status).toBe(0);
  const before = readTree(dist);
  const elsewhere = skillpressJson(["build", "--out", dist], { cwd: tempRepo({ "notes.txt": "" }) });
  expect(elsewhere).toMatchObject({ status: 1, json: { error: { code: "no-sources" } } });
  expect(skillpressJson(["build"], { cwd: dist })).toMatchObject({
    status: 2,
    json: { error: { code: "root-is-a-build" } },
  });
  expect(readTree(dist)).toEqual(before);
});

test("a replaced file keeps its hard links", () => {
  const root = tempRepo({ "a.md": "old" });
  linkSync(join(root, "a.md"), join(root, "b.md"));
  replaceFile(join(root, "a.md"), Buffer.from("new"));
  expect(readFileSync(join(root, "b.md"), "utf8")).toBe("new");
});

test.runIf(process.getuid?.() === 0)("a file that root replaces keeps its owner", () => {
  const path = join(tempRepo({ "a.md": "old" }), "a.md");
  chownSync(path, 1234, 2345);
  replaceFile(path, Buffer.from("new"));
  expect(statSync(path)).toMatchObject({ uid: 1234, gid: 2345, size: 3 });
});
