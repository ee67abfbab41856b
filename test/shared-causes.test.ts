import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { check } from "@skillpress/rules/check";
import { skillFile } from "@skillpress/rules/example-files";
import { hostFile } from "@skillpress/rules/manifests/examples";
import { TRIGGERS } from "@skillpress/rules/protocol/header-examples";
import { expect, it } from "vitest";
import { tempRepo } from "./support/repo.ts";
import { skillpress } from "./support/run.ts";

const manifest = (name: string): string => `plugins/${name}/.codex-plugin/plugin.json`;
const emptyManifests = (names: string) => ({
  ...skillFile(),
  ...Object.fromEntries([...names].map((name) => [manifest(name), ""])),
});
const places = ({ diagnostics }) =>
  diagnostics.map((found) => [found, ...(found.related ?? [])].map(({ file }) => file));

it("reports empty manifests once, and apart from one that is broken in another way", async () => {
  const result = await check({ files: { ...emptyManifests("abc"), [manifest("d")]: "{" } });
  expect(places(result)).toEqual([[..."abc"].map(manifest), [manifest("d")]]);
  expect(result.diagnostics[0]?.message).toContain("2 more places");
  expect(result.summary.warnings).toBe(2);
});

it("applies paths, overrides and the baseline to each place", async () => {
  const override = (level: string) => ({
    ...emptyManifests("abc"),
    "skillpress.yaml": `check:\n  overrides:\n    - {paths: [plugins/b], rules: {manifest: ${level}}}\n`,
  });
  expect(places(await check({ files: override("off") }))).toEqual([[..."ac"].map(manifest)]);
  expect(places(await check({ files: override("error") }))).toEqual([[..."ac"].map(manifest), [manifest("b")]]);
  expect(places(await check({ files: emptyManifests("abc"), paths: ["plugins/c"] }))).toEqual([[manifest("c")]]);

  const root = tempRepo({ ...emptyManifests("ac"), [manifest("b")]: '{"name": "b"}' });
  await check({ root, updateBaseline: true, rules: ["manifest/invalid-json"] });
  writeFileSync(join(root, manifest("b")), "");
  expect(places(await check({ root, rules: ["manifest/invalid-json"] }))).toEqual([[manifest("b")]]);
});

it("lists a few of the places, and all under --verbose", () => {
  const cwd = tempRepo(emptyManifests("abcdefgh"));
  const { stdout } = skillpress(["check"], { cwd });
  expect(stdout).toContain("… and 3 more");
  expect(stdout).not.toContain(manifest("h"));
  expect(skillpress(["check", "--verbose"], { cwd }).stdout).toContain(manifest("h"));
});

it("reports a missing folder once for the paths in it", async () => {
  const files = hostFile("codex", { interface: { logo: "./art/logo.png", composerIcon: "./art/icon.svg" } });
  const rules = ["manifest/missing-path"];
  expect((await check({ files, rules })).diagnostics).toMatchObject([
    { hint: expect.stringContaining("no folder art/"), related: [{ message: expect.stringContaining("icon.svg") }] },
  ]);
  expect((await check({ files: { ...files, "art/notes.txt": "" }, rules })).diagnostics).toHaveLength(2);
});

it("reports a file's bare rules once, and fixes them all", async () => {
  const options = { files: skillFile(TRIGGERS, "A.\n\n---\n\nB.\n\n---\n\nC."), rules: ["frontmatter/bare-rule"] };
  expect((await check(options)).summary).toMatchObject({ warnings: 1, fixable: 1 });
  expect((await check({ ...options, fix: true })).diagnostics).toEqual([]);
});

it("keeps a baseline's entry whose message has been reworded, but not for another name", async () => {
  const root = tempRepo(skillFile("tools: Read"));
  const { baseline = "" } = await check({ root, updateBaseline: true });
  const recorded = readFileSync(baseline, "utf8");
  writeFileSync(baseline, recorded.replace("is not a key", "is no key"));
  expect((await check({ root })).summary).toMatchObject({ warnings: 0, baselined: 1 });
  writeFileSync(baseline, recorded.replace("tools", "color"));
  expect((await check({ root })).summary).toMatchObject({ warnings: 1, baseline_stale: 1 });
});
