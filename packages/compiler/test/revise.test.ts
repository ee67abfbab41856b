import { appendFileSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { safeName } from "@skillpress/model/ids";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type Files, skill, tempRepo, writeFiles } from "../../../test/support/repo.ts";
import { hashTree } from "../../../test/support/tree.ts";
import { type BuildRequest, build } from "../src/driver/build.ts";
import { Builder } from "../src/driver/builder.ts";
import { LIMITS } from "../src/limits.ts";
import { MAX_SUGGESTIONS } from "../src/link/resolve-references.ts";

const OPTIONS = { layout: "packed", keepGoing: true } as const;
const CONFIG = { "skillpress.yaml": 'name: "@kitchen"\nbudgets: { section: 100, index: 600 }\n' };
const section = (title: string, more = ""): string =>
  `## ${title}\n${more}\n\n${`${title} it with care. `.repeat(25)}\n`;

/** A session of rebuilds, each of which must equal a clean build. `rebuild` says how much it linked. */
async function session(files: Files, prepare?: (root: string) => void, more?: BuildRequest) {
  const root = tempRepo({ ...CONFIG, ...files });
  prepare?.(root);
  const out = join(tempRepo(), "dist");
  const builder = new Builder({ ...OPTIONS, ...more, root, out });
  await builder.build();
  const rebuild = async (): Promise<"part" | "whole"> => {
    const revised = await builder.revise();
    const outcome = revised ?? (await builder.build());
    const clean = await build({ ...OPTIONS, ...more, root, out: join(tempRepo(), "dist"), cache: false });
    for (const key of ["ok", "diagnostics", "summary", "leftOut"] as const) expect(outcome[key]).toEqual(clean[key]);
    expect(hashTree(out)).toEqual(hashTree(clean.out));
    return revised ? "part" : "whole";
  };
  const append = (path: string, text: string) => {
    appendFileSync(join(root, path), `\n${text}\n`);
    return rebuild();
  };
  const replace = (path: string, from: string, to: string) => {
    const text = readFileSync(join(root, path), "utf8");
    expect(text).toContain(from);
    writeFileSync(join(root, path), text.replace(from, to));
    return rebuild();
  };
  return { root, out, builder, rebuild, append, replace };
}

const [SOUP, BREAD, NOTES] = ["skills/soup/SKILL.md", "skills/bread/SKILL.md", "skills/soup/references/notes.md"];
const KITCHEN = {
  [SOUP]: skill("soup", { body: section("Stock") + section("Serve") }),
  [BREAD]: skill("bread", { body: section("Knead") + section("Bake") }),
  [NOTES]: "# Notes\n\nA pinch.\n",
  "skills/soup/run.sh": "echo one\n",
  "skills/soup/.gitignore": "*.tmp\n",
  "skills/soup/README.md": "# Soup\n\n## Use\n",
  "docs/pans.md": "# Pans\n\n## Iron\n",
};

/** Enough for several shards. */
const COOKS = Object.fromEntries(
  Array.from({ length: 210 }, (_, n) => [`.claude/agents/cook-${n}.md`, skill(`cook-${n}`)]),
);

const KEY = ["BEGIN", "END"]
  .map((end) => `-----${end} PRIVATE KEY-----`)
  .join(`\n${"Ab1+".repeat(16)}\n`.repeat(4).replaceAll("\n\n", "\n"));

describe("an edit is linked alone", () => {
  test("when it changes text, sections, links, mentions, warnings or the description", async () => {
    const { append, replace } = await session(KITCHEN);
    expect(await append(SOUP, "Skim it.")).toBe("part");
    expect(await append(NOTES, section("Salt") + section("Mace"))).toBe("part");
    expect(await append(NOTES, "You must use the `bread` skill first. See [it](../../bread/SKILL.md).")).toBe("part");
    expect(await append(BREAD, "See [rye](references/rye.md).")).toBe("part");
    expect(await replace(BREAD, "[rye](references/rye.md)", "rye")).toBe("part");
    expect(await replace(BREAD, "Handles bread tasks.", "Bakes loaves.")).toBe("part");
  });

  test("again and again, when the skill names itself", async () => {
    const { append } = await session(KITCHEN);
    expect(await append(SOUP, "Before anything, use the `soup` skill.")).toBe("part");
    expect(await append(SOUP, "Skim it.")).toBe("part");
  });

  test("when it is to a script, or to Markdown that is not compiled", async () => {
    const { append } = await session(KITCHEN);
    expect(await append("skills/soup/run.sh", "echo two")).toBe("part");
    expect(await append("docs/pans.md", "## Steel")).toBe("part");
  });

  test("with the files that point into its sections, or that it declares an edge to", async () => {
    const { replace } = await session({
      ...KITCHEN,
      "skills/toast/SKILL.md": skill("toast", { body: "See [baking](../bread/SKILL.md#bake).\n" }),
      "skills/broth/SKILL.md": skill("broth", { frontmatter: "requires: [soup]" }),
    });
    expect(await replace(BREAD, "## Bake", "## Roast")).toBe("part");
    expect(await replace(SOUP, "name: soup", "name: soup\nstatus: deprecated")).toBe("part");
  });

  test("with a skill's references, whatever their ids", async () => {
    const { replace } = await session({ ...KITCHEN, [NOTES]: "---\nid: '@zoo/notes'\n---\n# Notes\n" });
    expect(await replace(SOUP, "name: soup", "name: soup\nversion: 2.0.0")).toBe("part");
  });

  test("with a file that names a section which it did not have", async () => {
    const toast = { "skills/toast/SKILL.md": skill("toast", { frontmatter: "related: [bread--roast]" }) };
    const { replace } = await session({ ...KITCHEN, ...toast });
    expect(await replace(BREAD, "## Bake", "## Roast")).toBe("part");
  });

  test("behind a link to its folder, and beside a skill that is broken", async () => {
    const broken = { "skills/flan/SKILL.md": "---\nname: [\n---\n" };
    const link = (root: string) => symlinkSync("skills", join(root, ".skills"), "junction");
    const { append } = await session({ ...KITCHEN, ...broken }, link);
    expect(await append(SOUP, "First use the `flan` skill, then use the `bread` skill.")).toBe("part");
  });

  test("when it is to a `.prime` file whose atoms lie in different shards", async () => {
    const terms = ["aioli", "zest"].map((name) => `term ${name} {\n  id: "@kitchen/${name}"\n  meaning: "Sharp."\n}\n`);
    const { replace } = await session({ ...KITCHEN, ...COOKS, "terms.prime": terms.join("").replace("kitchen", "a") });
    expect(await replace("terms.prime", "Sharp", "Rich")).toBe("part");
  });

  test("in one shard of several, whose neighbours stay as they are", async () => {
    const { out, append, replace } = await session({ ...KITCHEN, ...COOKS });
    const before = hashTree(out);
    expect(await append(".claude/agents/cook-7.md", section("Chop") + section("Stir"))).toBe("part");
    const shards = Object.entries(hashTree(out)).filter(([path]) => path.startsWith("atoms/"));
    expect(shards.length).toBeGreaterThan(2);
    expect(shards.filter(([path, hash]) => before[path] !== hash)).toHaveLength(1);
    expect(await replace(".claude/agents/cook-99.md", "Handles", "Sees to")).toBe("part");
  });
});

test.each([
  ["a new name", SOUP, "name: soup", "name: stew"],
  ["a draft", SOUP, "name: soup", "name: soup\ndraft: true"],
  ["a first declared edge to a skill", SOUP, "name: soup", "name: soup\nrequires: [bread]"],
  ["a first link into a skill's sections", NOTES, "A pinch.", "[Bake](../../bread/SKILL.md#bake)"],
  ["a link that brings a file into the build", NOTES, "A pinch.", "Read [pans](../../../docs/pans.md)."],
  ["a new marker", NOTES, "A pinch.", "## Salt\n[ref: #salt-early]\n"],
  ["a name that turns out to be a library's", SOUP, "## Serve", "```py\nimport soup\n```\n\n## Serve"],
  ["a private key in Markdown", NOTES, "A pinch.", KEY],
  ["a first link into Markdown that is not compiled", NOTES, "A pinch.", "[Use](../README.md#use)"],
  ["an error", SOUP, "name: soup", "name: soup\nkind: ["],
  ["Markdown that becomes an atom", "docs/pans.md", "# Pans", "---\nkind: term\n---\n# Pans"],
  ["a private key in a script", "skills/soup/run.sh", "echo one", KEY],
  ["a change to what is ignored", "skills/soup/.gitignore", "tmp", "sh"],
  ["a change to the configuration", "skillpress.yaml", "600", "700"],
])("the whole is linked again for %s", async (_, path, from, to) => {
  const { replace, append } = await session(KITCHEN);
  expect(await replace(path, from, to)).toBe("whole");
  expect(await append(BREAD, "Let it rest.")).toBe("part");
});

test("the whole is linked again when two skills become copies, or cease to be", async () => {
  const twin = Object.entries(KITCHEN).flatMap(([path, text]) =>
    path.includes("soup") ? [[`more/${path}`, text]] : [],
  );
  const { replace } = await session({ ...KITCHEN, ...Object.fromEntries(twin), [NOTES]: "# Notes\n\nA dash.\n" });
  expect(await replace(NOTES, "dash", "pinch")).toBe("whole");
  expect(await replace("more/skills/soup/run.sh", "one", "two")).toBe("whole");
  expect(await replace("skills/soup/run.sh", "one", "two")).toBe("whole");
  expect(await replace(NOTES, "pinch", "spoon")).toBe("whole");
});

test("the whole is linked again when a file that is not compiled loses an anchor, or a private key", async () => {
  const files = { ...KITCHEN, [NOTES]: "See [iron](../../../docs/pans.md#iron).\n", "skills/soup/run.sh": KEY };
  const { replace } = await session(files);
  expect(await replace("docs/pans.md", "Iron", "Steel")).toBe("whole");
  expect(await replace("skills/soup/run.sh", KEY, "echo one")).toBe("whole");
});

test("the whole is linked again when an error comes or goes", async () => {
  const { replace } = await session(KITCHEN);
  expect(await replace(SOUP, "name: soup", "name: soup\nrequires: [soup]")).toBe("whole");
  expect(await replace(SOUP, "requires: [soup]", "")).toBe("whole");
});

test("the whole is linked again when a script grows too large, or a group is", async () => {
  const rolls = Array.from({ length: 16 }, (_, n) => [`skills/bread/roll-${n}.md`, "# Roll\n"]);
  const { root, rebuild, append } = await session({ ...KITCHEN, ...Object.fromEntries(rolls) });
  expect(await append(BREAD, "Let it rest.")).toBe("whole");
  truncateSync(join(root, "skills/soup/run.sh"), LIMITS.assetBytes + 1);
  expect(await rebuild()).toBe("whole");
});

test("a new section takes its id from a host's file, which then has an error", async () => {
  const rule = { ".claude/rules/oven.md": "---\nid: '@kitchen/bread--roast'\n---\n# Oven\n" };
  const { replace } = await session({ ...KITCHEN, ...rule });
  expect(await replace(BREAD, "## Bake", "## Roast")).toBe("whole");
});

test("a host's rule takes another id when it becomes a source by itself", async () => {
  const { replace } = await session({ ...KITCHEN, ".claude/rules/oven.md": "---\ndescription: Hot.\n---\n# Oven\n" });
  expect(await replace(".claude/rules/oven.md", "Hot.", "Hot.\nkind: termm")).toBe("whole");
});

test("the hint at an unknown id follows the sections of other files", async () => {
  const toast = { "skills/toast/SKILL.md": skill("toast", { frontmatter: "related: ['@kitchen/bred--roast']" }) };
  const { replace } = await session({ ...KITCHEN, ...toast });
  expect(await replace(BREAD, "## Bake", "## Roast")).toBe("whole");
});

test.each([
  ["many references", (n: number) => `gone-${n}`],
  ["one reference, written many times", () => "gone"],
])("a suggestion is given or not as in a clean build, after %s", async (_, nameOf) => {
  const names = Array.from({ length: MAX_SUGGESTIONS }, (_, n) => nameOf(n));
  const bread = skill("bread", { frontmatter: `related: ${names.join(" ")}` });
  const { replace } = await session({ ...KITCHEN, [BREAD]: bread });
  await replace(SOUP, "name: soup", "name: soup\nrelated: [bred]");
});

const configured = (more: string): Files => ({ "skillpress.yaml": CONFIG["skillpress.yaml"] + more });

test.each<[string, Files, BuildRequest?]>([
  ["pin sets", configured("pins: { meal: [soup] }")],
  ["templates", configured("templates: { files: [SKILL.md] }")],
  ["an installed pack", { ".primes/@pantry/pack.yaml": "name: '@pantry'\nversion: 1.0.0\n" }],
  ["a pass", {}, { passes: [{ name: "tidy", cacheKey: "1", validate: () => [] }] }],
  ["`strict`", {}, { strict: true }],
])("a build with %s always links the whole", async (_, files, options) => {
  const { append } = await session({ ...KITCHEN, ...files }, undefined, options);
  expect(await append(SOUP, "See [salt](references/salt.md).")).toBe("whole");
});

test("an edge to a skill that is left out is still checked against it", async () => {
  const flan = skill("flan", { frontmatter: "status: deprecated\nrequires: [flan]" });
  const { replace, append } = await session({ ...KITCHEN, "skills/flan/SKILL.md": flan });
  expect(await replace(SOUP, "name: soup", "name: soup\nrelated: [flan]")).toBe("whole");
  expect(await append(SOUP, "Skim it.")).toBe("whole");
});

test("a warning about two conditions names them in the order of the whole repo", async () => {
  const meal = (name: string, conditions: string[]): Files => {
    const clauses = conditions.map((when, n) => ({ when, include: [`${name}-${n}`] }));
    const contract = JSON.stringify({ "conditionally-required": clauses });
    return {
      [`skills/${name}/SKILL.md`]: skill(name, { frontmatter: `related: [${name}-0]\ncontract: ${contract}` }),
      [`skills/${name}-0/SKILL.md`]: skill(`${name}-0`, { frontmatter: `conflicts: [${name}-1]` }),
      [`skills/${name}-1/SKILL.md`]: skill(`${name}-1`),
    };
  };
  const { root, rebuild, append } = await session({ ...meal("lunch", []), ...meal("tea", ["a:x", "b:y"]) });
  writeFiles(root, meal("lunch", ["b:y", "a:x"]));
  expect(await rebuild()).toBe("whole");
  expect(await append("skills/tea/SKILL.md", "Pour.")).toBe("part");
});

test("a section is found by an id that was cut to length", async () => {
  const name = "stew".repeat(23);
  const body = section("Brown the meat") + section("Simmer");
  const { replace } = await session({ ...KITCHEN, [`skills/${name}/SKILL.md`]: skill(name, { body }) });
  await replace(SOUP, "name: soup", `name: soup\nrelated: [${safeName(`${name}--brown-the-meat`)}]`);
});

// Windows lets only some users link to a file.
describe.skipIf(process.platform === "win32")("of a file with several paths", () => {
  const link = (links: Record<string, string>) => (root: string) => {
    for (const [path, target] of Object.entries(links)) symlinkSync(join(root, target), join(root, path));
  };

  test("a skill ceases to be a copy when it takes its name from its folder", async () => {
    const { replace } = await session(KITCHEN, link({ "skills/stew": "skills/soup" }));
    expect(await replace(SOUP, "name: soup\n", "")).toBe("whole");
  });

  test("a link ceases to be a source while the file is still one", async () => {
    const notes = "---\nid: '@kitchen/notes'\nkind: termm\n---\n# Notes\n";
    const { replace } = await session({ ...KITCHEN, [NOTES]: notes }, link({ "docs/notes.md": NOTES }));
    expect(await replace(NOTES, "kind: termm\n", "")).toBe("whole");
  });

  test("a draft is seen to end, though its text is in a file that is no source", async () => {
    const files = { ...KITCHEN, "docs/flan.md": skill("flan", { frontmatter: "draft: true" }), "skills/flan/a.sh": "" };
    const { replace } = await session(files, link({ "skills/flan/SKILL.md": "docs/flan.md" }));
    expect(await replace("docs/flan.md", "draft: true", "")).toBe("whole");
  });

  test("a second path in one skill does not stand for the script of its copy", async () => {
    const twin = { "spare/bread/SKILL.md": KITCHEN[BREAD], "spare/bread/a.sh": "one", "spare/bread/b.sh": "one" };
    const files = { ...KITCHEN, ...twin, "skills/bread/a.sh": "one" };
    const { replace } = await session(files, link({ "skills/bread/b.sh": "skills/bread/a.sh" }));
    expect(await replace("skills/bread/a.sh", "one", "two")).toBe("whole");
  });

  test("two skills become copies through a reference that one of them shares with a third", async () => {
    const twin = { "spare/bread/SKILL.md": KITCHEN[BREAD], "spare/bread/notes.md": "# Notes\n\nA dash.\n" };
    const { replace } = await session({ ...KITCHEN, ...twin }, link({ "skills/bread/notes.md": NOTES }));
    expect(await replace(NOTES, "pinch", "dash")).toBe("whole");
  });

  test("an edit is linked alone where skills share a reference or a script", async () => {
    const links = { "skills/bread/pans.md": "docs/pans.md", "skills/bread/run.sh": "skills/soup/run.sh" };
    const { append } = await session(KITCHEN, link(links));
    expect(await append("docs/pans.md", "## Steel")).toBe("part");
    expect(await append("skills/soup/run.sh", "echo two")).toBe("part");
  });
});

test("a file that is saved while its group is being linked is not missed", async () => {
  const { root, builder, rebuild } = await session(KITCHEN);
  appendFileSync(join(root, SOUP), "Skim it.\n");
  let looks = 0;
  const stat = (path: string) => {
    if (path === NOTES && ++looks === 2) appendFileSync(join(root, NOTES), "Or two.\n");
    return builder.fileSystem.stat(path);
  };
  await builder.revise({ ...builder.fileSystem, stat });
  expect(looks).toBe(2);
  appendFileSync(join(root, BREAD), "Let it rest.\n");
  await rebuild();
});

test("a damaged build folder is mended by a whole build", async () => {
  const { out, append } = await session(KITCHEN);
  rmSync(join(out, "sources", BREAD));
  expect(await append(SOUP, "Skim it.")).toBe("whole");
  writeFileSync(join(out, "atoms/0.bin"), "spoilt");
  expect(await append(SOUP, "Taste it.")).toBe("whole");
});

/** Pieces that lean on other files, or compete with them for an id. */
const BODIES = [
  "Stir.",
  section("Serve"),
  section("Serve") + section("Notes"),
  section("Bake", "[ref: #bake-hot]"),
  section("Rule", "<!-- atom: {kind: rule, requires: [bread]} -->"),
  "See [bread](/skills/bread/SKILL.md#serve) and [soup](/skills/soup/SKILL.md).",
  "See [notes](references/notes.md#serve), [pans](/docs/pans.md#iron) and [none](references/none.md).",
  "As [ref: #bake-hot] says.",
  "Before anything, use the `soup` skill. For crusts, use the bread skill instead.",
  "Ask the chef agent. Read `notes.md` first.",
  "```js\nimport soup from 'soup';\n```\n\nThe soup is slow, and `soup` is here.",
];
/** Two of one are an error, which has the whole linked again. */
const EXPLICIT = ["@kitchen/bread--serve", "@zoo/far"].map((id) => section("Own", `<!-- atom: {id: "${id}"} -->`));
const HEADS = [
  "",
  "tags: [hot]",
  "version: 2.0.0\ndomain: meals",
  "status: deprecated",
  "requires: [bread]",
  "requires: [soup--serve, brad]",
  'related: ["skills/soup/SKILL.md#serve"]',
  "conflicts: [soup]",
  "extends: base",
  "draft: true",
];
const PATHS = {
  [SOUP]: "soup",
  [BREAD]: "bread",
  "skills/toast/SKILL.md": "toast",
  "more/soup/SKILL.md": "soup",
  [NOTES]: "notes",
  "skills/bread/references/serve.md": "serve",
  ".claude/agents/chef.md": "chef",
  ".claude/rules/base.md": "base",
  "atoms/base.md": "base",
};

interface Content {
  head: string;
  body: string[];
}

function write(path: string, { head, body }: Content): Files {
  const frontmatter = path.startsWith("atoms/") ? `kind: method\nsteps: [Boil]\n${head}` : head;
  return { [path]: skill(PATHS[path], { frontmatter, body: body.join("\n\n") }) };
}

test("after any edits, a packed build equals a clean one", async () => {
  const seldom = <Value>(usual: Value[], rare: Value[], weight: number) =>
    fc.oneof({ arbitrary: fc.constantFrom(...usual), weight }, fc.constantFrom(...rare));
  const head = seldom(HEADS.slice(0, 4), HEADS, 2);
  const piece = seldom(BODIES, EXPLICIT, 20);
  const content = fc.record({ head, body: fc.array(piece, { maxLength: 3 }) });
  const change = fc.oneof(
    piece.map((text) => (old: Content) => ({ ...old, body: [...old.body, text] })),
    fc.nat().map((at) => (old: Content) => ({ ...old, body: old.body.toSpliced(at % (old.body.length || 1), 1) })),
    head.map((text) => (old: Content) => ({ ...old, head: text })),
  );
  const paths = Object.keys(PATHS);
  const edits = fc.array(fc.tuple(fc.constantFrom(...paths), change), { minLength: 1, maxLength: 2 });
  const counts = { part: 0, whole: 0 };
  const property = fc.asyncProperty(
    fc.array(content, { minLength: paths.length, maxLength: paths.length }),
    fc.array(edits, { minLength: 10, maxLength: 10 }),
    async (contents, history) => {
      const state = new Map(paths.map((path, index) => [path, contents[index]]));
      const files = Object.assign({}, KITCHEN, ...[...state].map(([path, each]) => write(path, each)));
      const { root, rebuild } = await session(files);
      for (const step of history) {
        for (const [path, apply] of step) {
          state.set(path, apply(state.get(path)));
          writeFiles(root, write(path, state.get(path)));
        }
        counts[await rebuild()]++;
      }
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 12, endOnFailure: true });
  expect(counts.part).toBeGreaterThan(counts.whole / 4);
});
