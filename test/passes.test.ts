import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "@skillpress/compiler/build";
import { compile } from "@skillpress/compiler/compile";
import type { Pass } from "@skillpress/compiler/pass";
import { check } from "@skillpress/rules/check";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { config } from "./support/installed.ts";
import { skill, tempRepo, writeFiles } from "./support/repo.ts";
import { PROJECT_ROOT } from "./support/run.ts";
import { hashTree } from "./support/tree.ts";

const [SOUP, BREAD] = ["skills/soup/SKILL.md", "skills/bread/SKILL.md"];
const repo = (body: string) => ({ ...config("@kitchen"), [SOUP]: skill("soup", { body }), [BREAD]: skill("bread") });
const lineOf = (text: string, word: string): number => text.slice(0, text.indexOf(word)).split("\n").length;

const replacing = (name: string, from: string, text: string): Pass => ({
  name,
  transform: (file) =>
    [...file.text.matchAll(new RegExp(from, "g"))].map(({ index, 0: found }) => ({
      start: index,
      end: index + found.length,
      text,
    })),
});
const expand = replacing("expand", "STEPS", "## Boil\r\n\r\nBoil it.\n\n## Serve\n\nServe teh soup.");

/** Reports each "teh", with its fix. */
const spelling: Pass<{ start: number; line: number }[]> = {
  name: "spelling",
  collect: ({ text }) =>
    [...text.matchAll(/teh/g)].map(({ index }) => ({ start: index, line: text.slice(0, index).split("\n").length })),
  *validate({ collected }) {
    for (const [file, slips] of collected) {
      for (const { start, line } of slips)
        yield { file, line, message: `Slip ${start}.`, fix: [{ start, end: start + 3, text: "the" }] };
    }
  },
};

describe("a transform", () => {
  test("gives the build of a repo that was written that way", async () => {
    const { artifacts } = await compile({ files: repo("STEPS\n"), passes: [expand, replacing("mend", "teh", "the")] });
    const written = await compile({ files: repo("## Boil\n\nBoil it.\n\n## Serve\n\nServe the soup.\n") });
    expect(artifacts.get("SHA256SUMS")).toEqual(written.artifacts.get("SHA256SUMS"));
    expect(String(artifacts.get(`sources/${SOUP}`).content)).toContain("Serve the soup.");
  });

  test("leaves findings at the author's line and column, whatever is edited before them", async () => {
    const filler = fc.array(fc.constantFrom("A", "B", "x", " ", "\n"), { maxLength: 12 }).map((all) => all.join(""));
    const replacement = fc.constantFrom("", "y", "B\n\nB", "\n");
    const property = fc.asyncProperty(filler, replacement, replacement, async (before, first, second) => {
      const files = repo(`Start${before}\n\nSee [it](gone.md) AB.\n`);
      const found = async (passes: Pass[]) => (await compile({ files, passes })).diagnostics;
      const plain = await found([]);
      expect(plain).toHaveLength(1);
      expect(await found([replacing("a", "A", first), replacing("b", "B", second)])).toEqual(plain);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("lets check fix the author's text, with its line ends, but not what the transform wrote", async () => {
    const files = repo("STEPS\n\nStir teh pot.\n");
    files[SOUP] = files[SOUP].replaceAll("\n", "\r\n");
    const { fixed, diagnostics } = await check({ files, passes: [expand, spelling], fix: true });
    expect(Buffer.from(fixed.get(SOUP)).toString()).toBe(files[SOUP].replace("teh", "the"));
    expect(diagnostics.filter(({ rule }) => rule === "plugin/spelling")).toMatchObject([
      { file: SOUP, line: lineOf(files[SOUP], "STEPS"), severity: "warning" },
    ]);
  });
});

describe("an inferred edge", () => {
  const evidence = { file: SOUP, line: 5, text: "Bake first." };
  const edge = {
    source: "@kitchen/soup",
    type: "requires",
    target: "@kitchen/bread",
    when: "hungry",
    evidence,
  } as const;
  const needs: Pass = { name: "needs", infer: () => [edge, edge, { ...edge, target: edge.source }] };

  test("reaches the manifest once, with its evidence", async () => {
    const { manifest } = await compile({ files: repo("Bake first.\n"), passes: [needs] });
    expect(manifest.atoms.find(({ id }) => id === edge.source).edges).toEqual([
      { type: "requires", target: edge.target, inferred: true, when: "hungry", evidence },
    ]);
  });

  test("is there for validation, even by an earlier pass", async () => {
    const count: Pass = {
      name: "count",
      validate: (graph) => [{ file: SOUP, message: `${graph.atomAt(SOUP).edges.length} edge` }],
    };
    const { diagnostics } = await compile({ files: repo("Bake first.\n"), passes: [count, needs] });
    expect(diagnostics).toMatchObject([{ rule: "plugin/count", message: "1 edge" }]);
  });
});

test("an emitted file is made from the others, and is checksummed with them", async () => {
  const copy: Pass = { name: "copy", emit: ({ read }) => [["hosts/soup.md", read(`sources/${SOUP}`)]] };
  const { artifacts } = await compile({ files: repo("Salt.\n"), passes: [copy] });
  expect(artifacts.get("hosts/soup.md").sha256).toBe(artifacts.get(`sources/${SOUP}`).sha256);
  expect(artifacts.get("SHA256SUMS").content).toContain("  hosts/soup.md\n");
});

const fail = () => {
  throw new Error("No salt.");
};
test.each<[string, object]>([
  ...["transform", "collect", "infer", "validate", "emit"].map((hook): [string, object] => [
    `${hook}: No salt.`,
    { [hook]: fail },
  ]),
  ["returned a promise", { collect: async () => fail() }],
  ["not within the text", { transform: () => [{ start: 0, end: 1e6, text: "" }] }],
  ["no atom's id", { infer: () => [{ source: "@kitchen/soup", type: "related", target: "@kitchen/pie" }] }],
  ["not valid", { validate: () => [{ message: "No file." }] }],
  ["cannot be the path", { emit: () => [["../out", ""]] }],
  ["clashes", { emit: () => [["Manifest.json", ""]] }],
  ["clashes", { emit: () => [["sources", ""]] }],
])("a pass that fails (%s) is named, and the build folder stays as it was", async (cause, hooks) => {
  const root = tempRepo(repo("Salt.\n"));
  const before = hashTree((await build({ root })).out);
  writeFiles(root, repo("Mace.\n"));
  const { ok, diagnostics, out } = await build({ root, keepGoing: true, passes: [{ name: "faulty", ...hooks }] });
  expect(ok).toBe(false);
  expect(diagnostics[0]).toMatchObject({ rule: "plugin/failed", message: expect.stringContaining('"faulty"') });
  expect(diagnostics[0].message).toContain(cause);
  expect(hashTree(out)).toEqual(before);
});

test("two passes cannot share a name", async () => {
  await expect(compile({ files: {}, passes: [expand, expand] })).rejects.toMatchObject({ code: "invalid-pass" });
});

test("the cache holds a pass's work under its key, and never without one", async () => {
  vi.stubEnv("SKILLPRESS_CACHE_DIR", join(tempRepo(), "cache"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const bundled = await import(pathToFileURL(join(PROJECT_ROOT, "lib/index.js")).href);
  const root = tempRepo(repo("STEPS\n"));
  const filesSeenWith = async (cacheKey?: string, collect = vi.fn(({ path }) => path)) => {
    const emit = ({ collected }) => [["seen.txt", [...collected.values()].join()]];
    await bundled.build({ root, passes: [{ ...expand, cacheKey, collect, emit }] });
    return collect.mock.calls.length;
  };
  expect(await filesSeenWith("1", vi.fn(fail))).toBe(2);
  expect(await filesSeenWith("1")).toBe(2);
  expect(await filesSeenWith("1")).toBe(0);
  expect(readFileSync(join(root, "dist/seen.txt"), "utf8")).toBe(`${BREAD},${SOUP}`);
  expect(readFileSync(join(root, "dist/sources", SOUP), "utf8")).toContain("Boil it.");
  expect([await filesSeenWith("2"), await filesSeenWith(), await filesSeenWith()]).toEqual([2, 2, 2]);
});
