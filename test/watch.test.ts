import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { committedRepo, git } from "./support/git.ts";
import { atom, config, install, PANTRY } from "./support/installed.ts";
import { type Files, readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { skillpress } from "./support/run.ts";
import { startWatch } from "./support/watch.ts";

const SOUP = "skills/soup/SKILL.md";
const REPO = { ...config("@kitchen"), [SOUP]: skill("soup"), "skills/bread/SKILL.md": skill("bread") };

const soup = (text: string): Files => ({ [SOUP]: skill("soup", { body: `# Soup\n\n${text}\n` }) });

async function watched(files: Files = REPO, args: string[] = []) {
  const root = tempRepo(files);
  const session = startWatch(root, ["--json", ...args]);
  const first = await session.until();
  const built = (path: string): string => {
    const file = join(root, "dist", path);
    return existsSync(file) ? readFileSync(file, "utf8") : "";
  };
  return { root, first, built, ...session };
}

test("follows edits, also those that replace the file", async () => {
  const { root, first, until, built } = await watched();
  expect(first).toMatchObject({ ok: true, changed: [], summary: { atoms: 2 } });
  writeFiles(root, soup("Add salt."));
  expect(await until(() => built(`sources/${SOUP}`).includes("salt"))).toMatchObject({ ok: true, changed: [SOUP] });
  for (const spice of ["mace", "dill"]) {
    writeFileSync(join(root, "../saved"), soup(`Add ${spice}.`)[SOUP] as string);
    renameSync(join(root, "../saved"), join(root, SOUP));
    expect((await until()).changed).toEqual([SOUP]);
    expect(built("@kitchen/soup/chunks/full.md")).toContain(spice);
  }
});

test("follows folders that are renamed, deleted and made again", async () => {
  const { root, until, built } = await watched();
  renameSync(join(root, "skills"), join(root, "recipes"));
  await until(() => built("sources/recipes/soup/SKILL.md"));
  expect(built(`sources/${SOUP}`)).toBe("");
  rmSync(join(root, "recipes/soup"), { recursive: true });
  await until(({ summary }) => summary.atoms === 1);
  for (const text of ["Back again.", "And edited."]) {
    writeFiles(root, { "recipes/soup/SKILL.md": soup(text)[SOUP] as string });
    await until(() => built("@kitchen/soup/chunks/full.md").includes(text));
  }
});

test("follows what git ignores", async () => {
  const root = committedRepo(REPO);
  const { until } = startWatch(root, ["--json"]);
  await until();
  writeFiles(root, { "skills/tea/SKILL.md": skill("tea") });
  await until(({ summary }) => summary.atoms === 3);
  writeFiles(root, { ".git/info/exclude": "tea/\n" });
  await until(({ summary }) => summary.atoms === 2);
  git(root, "add", "--force", "skills/tea");
  expect(await until(({ summary }) => summary.atoms === 3)).toMatchObject({ ok: true });
});

test("follows ignore files, the configuration and installed packs", async () => {
  const { root, until, built } = await watched({ ...REPO, ".gitignore": "bread\n.primes\n" });
  writeFiles(root, { ".gitignore": ".primes\n" });
  await until(({ summary }) => summary.atoms === 2);
  writeFiles(root, config("@galley", 'dependencies:\n  "@pantry": "^1.0.0"\n'));
  await until(() => built("@galley/soup/atom.yaml"));
  await install(root, PANTRY);
  writeFiles(root, atom("@galley/broth", "method", 'steps: [Boil]\nrequires: ["@pantry/simmer"]'));
  await until(({ ok, summary }) => ok && summary.atoms === 3);
  await install(root, { ...config("@pantry"), ...atom("@pantry/boil", "term", "definition: Large bubbles.") });
  await until(({ diagnostics }) => /@pantry\/simmer/.test(JSON.stringify(diagnostics)));
});

test("keeps the last good build through a broken file or configuration, and recovers", async () => {
  const { root, until } = await watched();
  const good = readTree(join(root, "dist"));
  const faults = [
    { [SOUP]: skill("soup", { frontmatter: 'requires: ["@kitchen/nothing"]' }) },
    config("@kitchen", "exclud: ["),
  ];
  for (const fault of faults) {
    writeFiles(root, fault);
    expect((await until(({ ok }) => !ok)).files).toBeUndefined();
    expect(readTree(join(root, "dist"))).toEqual(good);
    writeFiles(root, REPO);
    await until(({ ok }) => ok);
  }
});

test("starts on a build that cannot run, and goes on when what was in the way is gone", async () => {
  const { root, first, until } = await watched({ ...REPO, "dist/pack.yaml": "not ours" });
  expect(first).toMatchObject({ ok: false, error: { code: "output-clash" } });
  rmSync(join(root, "dist/pack.yaml"));
  expect((await until()).ok).toBe(true);
});

test("writes a deleted build folder again, wherever it is", async () => {
  const out = join(tempRepo(), "elsewhere");
  const { first, until } = await watched(REPO, ["--out", out]);
  renameSync(out, `${out}-gone`);
  expect((await until()).files).toEqual(first.files);
});

test("repairs a deleted artifact with the next edit", async () => {
  const { root, until, built } = await watched(REPO, ["--layout", "packed"]);
  const source = "sources/skills/bread/SKILL.md";
  for (const path of ["atoms/0.bin", source]) rmSync(join(root, "dist", path));
  writeFiles(root, soup("Add salt."));
  await until(() => built("atoms/0.bin") && built(source));
  expect(skillpress(["verify"], { cwd: root }).status).toBe(0);
});

test("loses no change that comes during a build", async () => {
  const { root, until, built } = await watched();
  for (let count = 1; count <= 30; count++) {
    writeFiles(root, soup(`Stir ${count} times.`));
    await new Promise((resolve) => setTimeout(resolve, count));
  }
  expect((await until(() => built("@kitchen/soup/chunks/full.md").includes("Stir 30 times"))).ok).toBe(true);
});

test("reports no build for its own output, ignored files or an editor's swap files", async () => {
  const { root, until } = await watched({ ...REPO, ".gitignore": "*.log\n" }, ["--strict"]);
  writeFiles(root, { "debug.log": "noise", "skills/soup/.SKILL.md.swp": "swap" });
  for (const text of ["One.", "Two."]) {
    writeFileSync(join(root, "../saved"), soup(text)[SOUP] as string);
    renameSync(join(root, "../saved"), join(root, SOUP));
    expect((await until()).changed).toEqual([SOUP]);
  }
});

test.skipIf(process.platform === "win32")("prints a line for a rebuild, and ends cleanly on Ctrl+C", async () => {
  const root = tempRepo({ ...REPO, ...soup("See [the notes](gone.md).") });
  const { nextLine, stop } = startWatch(root);
  while (!(await nextLine()).includes("files written"));
  writeFileSync(join(root, "../saved"), soup("Moved down.\n\nSee [the notes](gone.md).")[SOUP] as string);
  renameSync(join(root, "../saved"), join(root, SOUP));
  expect(await nextLine()).toMatch(
    /^✓ Built in [\d.]+ s for skills\/soup\/SKILL.md, with 1 warning \(\d+ files written\)$/,
  );
  const { status, unread, stderr } = await stop();
  expect({ status, unread }).toEqual({ status: 0, unread: [] });
  expect(stderr.match(/^warning/gm)).toHaveLength(1);
  expect(skillpress(["verify", join(root, "dist")]).status).toBe(0);
});

test("refuses a root that is not there", () => {
  expect(skillpress(["build", join(tempRepo(), "missing"), "--watch"]).status).toBe(2);
});
