import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { build } from "@skillpress/compiler/build";
import { LAYOUTS, type Layout } from "@skillpress/model/layout";
import fc from "fast-check";
import { expect, test } from "vitest";
import { type Files, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { skillpressJson } from "./support/run.ts";
import { hashTree } from "./support/tree.ts";
import { startWatch } from "./support/watch.ts";

const LONG = ["Stock", "Season", "Serve"].map((title) => `## ${title}\n\n${`${title} it with care. `.repeat(30)}\n`);
const typed = (name: string, more: string): string =>
  `---\nid: "@kitchen/${name}"\nkind: method\ndescription: About ${name}.\n${more}\n---\n`;

/** What each file may hold. They lean on each other, so that a change to one shows in the artifacts of another. */
const VARIANTS: Record<string, string[]> = {
  "skills/soup/SKILL.md": [
    skill("soup", { body: "See [bread](../bread/SKILL.md#serve) and [notes](references/notes.md#salt).\n" }),
    skill("soup", { body: LONG.join("\n"), frontmatter: "requires: [bread]" }),
    skill("soup", { frontmatter: "draft: true" }),
  ],
  "skills/bread/SKILL.md": [skill("bread", { body: LONG.join("\n") }), skill("bread"), skill("broad"), skill("soup")],
  "skills/soup/references/notes.md": ["# Notes\n\n## Salt\n\nA pinch.\n", "# Notes\n\n## Mace\n\nA pinch.\n"],
  "skills/soup/run.sh": ["echo one\n", "echo two\n"],
  "atoms/base.md": [typed("base", "steps: [Boil]"), typed("base", "steps: [Stir]"), "---\nkind: [\n---\n"],
  "atoms/broth.md": [typed("broth", 'extends: "@kitchen/base"'), typed("broth", "steps: [Skim]")],
  "skillpress.yaml": [
    "",
    "budgets: { section: 100 }",
    "budgets: { core: 80, index: 400 }",
    "exclude: [atoms]",
    "no: 1",
  ].map((more) => `name: "@kitchen"\n${more}\n`),
  ".gitignore": ["", "references/\n", "*.sh\nbread\n"],
  "skills/.claude-plugin/plugin.json": ['{"name": "one"}', '{"name": "two"}'],
};
const FILES = Object.keys(VARIANTS);
const START: Files = Object.fromEntries(FILES.map((path) => [path, VARIANTS[path][0]]));
const MOVES = [
  ["skills/soup", "skills/stew"],
  ["skills/soup/references", "skills/bread/references"],
  ["atoms/base.md", "skills/bread/base.md"],
  ["atoms", "more/atoms"],
];

type Change = (root: string, out: string) => void;

const named = (name: string, apply: Change): Change => Object.assign(apply, { toString: () => name });

const EDITS = FILES.flatMap((path) =>
  VARIANTS[path].map((text, number) => named(`write ${path} ${number}`, (root) => writeFiles(root, { [path]: text }))),
);
const DELETIONS = [...FILES, "skills/bread"].map((path) =>
  named(`delete ${path}`, (root) => rmSync(join(root, path), { recursive: true, force: true })),
);
const RENAMES = MOVES.map((ends) =>
  named(`move between ${ends}`, (root) => {
    const [from, to] = (existsSync(join(root, ends[0])) ? ends : ends.toReversed()).map((path) => join(root, path));
    if (!existsSync(from)) return;
    rmSync(to, { recursive: true, force: true });
    mkdirSync(dirname(to), { recursive: true });
    renameSync(from, to);
  }),
);
const FLIP_MODE = named("flip the script's mode", (root) => {
  const script = join(root, "skills/soup/run.sh");
  if (existsSync(script)) chmodSync(script, statSync(script).mode ^ 0o111);
});
const DAMAGE = [
  named("overwrite an artifact", (_, out) => {
    writeFileSync(join(out, "pack.yaml"), "spoilt");
  }),
  named("delete some artifacts", (_, out) => {
    rmSync(join(out, "sources"), { recursive: true, force: true });
  }),
];

const change = fc.oneof(
  { arbitrary: fc.constantFrom(...EDITS), weight: 4 },
  ...[DELETIONS, RENAMES, [FLIP_MODE]].map((changes) => ({ arbitrary: fc.constantFrom(...changes), weight: 1 })),
);
// Damage comes first, while no build is under way.
const step = fc
  .tuple(fc.subarray(DAMAGE, { maxLength: 1 }), fc.array(change, { maxLength: 4 }))
  .map((changes) => changes.flat());
const histories = (steps: number) => fc.array(step, { minLength: steps, maxLength: steps });

/** `--keep-going`, so that there are artifacts to compare after every step. */
const FLAGS = ["--keep-going", "--left-out"];

async function expectSameAsClean(root: string, out: string, reported: object, layout: Layout): Promise<void> {
  const clean = await build({ root, layout, out: join(tempRepo(), "dist"), keepGoing: true, cache: false });
  const { ok, diagnostics, summary, leftOut: left_out } = JSON.parse(JSON.stringify({ ...clean, manifest: undefined }));
  expect(reported).toEqual(expect.objectContaining({ ok, diagnostics, summary, left_out }));
  expect(hashTree(out)).toEqual(hashTree(clean.out));
}

test.each(LAYOUTS)("after any changes, a %s build from the cache equals a clean one", async (layout) => {
  const property = fc.asyncProperty(histories(7), async (history) => {
    const [root, out] = [tempRepo(START), join(tempRepo(), "dist")];
    for (const changes of [[], ...history]) {
      for (const apply of changes) apply(root, out);
      const { json } = skillpressJson(["build", root, "--out", out, "--layout", layout, ...FLAGS]);
      await expectSameAsClean(root, out, json, layout);
    }
  });
  await fc.assert(property, { seed: 9, numRuns: 2, endOnFailure: true });
  expect(readdirSync(process.env.SKILLPRESS_CACHE_DIR as string)).not.toEqual([]);
});

async function expectWatchSameAsClean(start: Files, history: Change[][], layout: Layout = "prime"): Promise<void> {
  const [root, out] = [tempRepo({ ...start, "clock/SKILL.md": skill("clock") }), join(tempRepo(), "dist")];
  const { until, stop } = startWatch(root, ["--out", out, "--json", "--layout", layout, ...FLAGS]);
  await until();
  let ticks = 0;
  const tick = (): Promise<object> => {
    writeFileSync(join(root, "../saved"), skill("clock", { body: `Tick ${ticks++}.\n` }));
    renameSync(join(root, "../saved"), join(root, "clock/SKILL.md"));
    return until(({ changed }) => changed.includes("clock/SKILL.md"));
  };
  for (const changes of history) {
    for (const apply of changes) apply(root, out);
    // The build that sees the first tick may have begun before the changes ended. The next one cannot have.
    await tick();
    await expectSameAsClean(root, out, await tick(), layout);
  }
  await stop();
}

test.each(LAYOUTS)("after any changes, a watch session's %s build equals a clean one", async (layout) => {
  const property = fc.asyncProperty(histories(15), (history) => expectWatchSameAsClean(START, history, layout));
  await fc.assert(property, { seed: 8, numRuns: 2, endOnFailure: true });
});

test("a watch session follows an unedited file's links again when other files come, go or are left out", async () => {
  const body = "See [notes](references/notes.md), [pans](../../pans/) and [rye](../rye/SKILL.md).\n";
  const put = (files: Files): Change[] => [(root) => writeFiles(root, files)];
  const remove = (path: string): Change[] => [(root) => rmSync(join(root, path), { recursive: true })];
  await expectWatchSameAsClean({ "skills/soup/SKILL.md": skill("soup", { body }) }, [
    put({ "skills/soup/references/note.md": "# Note\n" }),
    put({ "skills/soup/references/notes.md": "# Notes\n" }),
    remove("skills/soup/references"),
    [(root) => mkdirSync(join(root, "pans"))],
    put({ "skills/ryes/SKILL.md": skill("ryes") }),
    put({ "skills/ryes/SKILL.md": skill("ryes", { frontmatter: "draft: true" }) }),
  ]);
});

test("a new process links an edit to a packed build alone, from what the last one left", async () => {
  const [root, out] = [tempRepo(START), join(tempRepo(), "dist")];
  const cache = tempRepo();
  const rebuild = () =>
    skillpressJson(["build", root, "--out", out, "--layout", "packed", ...FLAGS], {
      env: { SKILLPRESS_CACHE_DIR: cache },
    });
  rebuild();
  const units = () => Object.entries(hashTree(cache)).filter(([name]) => /\.(?:units|recent|outline)$/.test(name));
  const before = units();
  for (const text of ["Rest it.", "## Slice\n\nThinly."]) {
    appendFileSync(join(root, "skills/bread/SKILL.md"), `\n${text}\n`);
    await expectSameAsClean(root, out, rebuild().json, "packed");
  }
  // A whole build would have kept the edited file there.
  expect(units()).toEqual(before);
  expect(before.length).toBeGreaterThan(1);
});
