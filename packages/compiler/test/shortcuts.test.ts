import { join } from "node:path";
import { sha256 } from "@skillpress/model/hash";
import fc from "fast-check";
import GithubSlugger from "github-slugger";
import { expect, test } from "vitest";
import { tempRepo } from "../../../test/support/repo.ts";
import { Corpus } from "../src/discover/corpus.ts";
import { memoryFileSystem } from "../src/discover/file-system.ts";
import { readShared } from "../src/discover/read-shared.ts";
import { compile } from "../src/driver/compile.ts";
import { allNumbers, bytesAt, toByteRuns } from "../src/driver/threads/byte-runs.ts";
import { joinPaths, splitPaths } from "../src/driver/write/joined-paths.ts";
import { JoinedFile } from "../src/emit/joined-file.ts";
import { PathFinder } from "../src/link/find-path.ts";
import { findNames } from "../src/mentions/find-names.ts";

// Each of these saves time over a plainer way, and is held to it.

test("heading slugs are github-slugger's", async () => {
  const word = fc.constantFrom("a", "B", "a-1", "1", "C++", "x_y", "it's", "(no)", "v1.2", "é", "汉", "-", "a/b", "?");
  const heading = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => `a ${words.join(" ")}`);
  const property = fc.asyncProperty(fc.array(heading, { minLength: 1, maxLength: 30 }), async (headings) => {
    const { manifest } = await compile({ files: { "SKILL.md": headings.map((text) => `## ${text}\n\n`).join("") } });
    const slugger = new GithubSlugger();
    expect(Object.keys(manifest.files[0].anchors)).toEqual(headings.map((text) => slugger.slug(text)));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a path that is dismissed by its first name would not have been found", () => {
  const files = { "s/a/SKILL.md": "", "s/a/ref/x.md": "", "s/b/y.md": "", "node_modules/z/index.js": "" };
  const corpus = new Corpus(memoryFileSystem(files));
  corpus.arrange({ include: [], exclude: [] });
  const paths = new PathFinder(corpus);
  const part = fc.constantFrom("", ".", "..", "...", "s", "a", "b", "ref", "x.md", "y.md", "node_modules", "absent");
  const property = fc.property(fc.array(part, { minLength: 1, maxLength: 4 }), (parts) => {
    const [from, written] = ["s/a/ref/x.md", parts.join("/")];
    expect(paths.find(from, written)?.path).toBe(paths.candidates(from, written).find((path) => corpus.exists(path)));
  });
  fc.assert(property, { seed: 2, numRuns: 5000 });
});

test("a joined file is its parts end to end, whatever their sizes", () => {
  const sizes = fc.array(fc.constantFrom(0, 1, 100_000, 2 ** 18 - 1, 2 ** 18, 2 ** 18 + 1), { maxLength: 5 });
  const property = fc.property(sizes, sizes, (first, second) => {
    const [head, tail] = [first, second].map((list) => list.map((size, index) => Buffer.alloc(size, index + size)));
    const [file, whole] = [new JoinedFile().append(head).append(tail), Buffer.concat([...head, ...tail])];
    expect([file.sha256, sha256(file.content)]).toEqual([sha256(whole), sha256(whole)]);
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

test("byte runs hold text, bytes and numbers, and copy only what is not shared", () => {
  const shared = new Uint8Array(new SharedArrayBuffer(1000)).fill(7);
  const runs = toByteRuns(["é!", shared.subarray(4, 7), Uint32Array.of(1, 2 ** 32 - 1), "", Buffer.from("abc")]);
  expect([0, 1, 3, 4].map((row) => [...bytesAt(runs, row)])).toEqual([[195, 169, 33], [7, 7, 7], [], [97, 98, 99]]);
  const numbers = [Uint32Array.of(1, 2 ** 32 - 1), new Uint32Array(shared.buffer, 8, 2)];
  expect(allNumbers(toByteRuns(numbers))).toEqual(numbers);
  expect(bytesAt(runs, 1).buffer).toBe(shared.buffer);
});

test("names are found where a pattern of them all finds them", () => {
  const names = ["a", "a-b", "a-b-c", "b-c", "тест", "数据"];
  const part = fc.constantFrom("a", "A", "b", "c", " ", " ", "-", "_", ".", "İ", "Тест", "数据", "\n");
  const property = fc.property(
    fc.array(part, { size: "medium" }),
    fc.subarray(names, { minLength: 1 }),
    (parts, some) => {
      const spellings = some.toSorted((a, b) => b.length - a.length).map((name) => name.replaceAll("-", "[- ]"));
      const matches = [...parts.join("").matchAll(new RegExp(`(?<![\\w-])(?:${spellings.join("|")})(?![\\w-])`, "gi"))];
      expect(findNames(parts.join(""), some)).toEqual(
        matches.map(({ 0: written, index }) => ({ name: written.toLowerCase().replaceAll(" ", "-"), index })),
      );
    },
  );
  fc.assert(property, { seed: 5, numRuns: 1000 });
});

test("files that are read into shared memory stay whole, whatever their sizes", () => {
  const sizes = [0, 3, 2 ** 20 - 8, 0, 2 ** 20, 700_001, 700_002, 5 * 2 ** 20 + 1, 1];
  const contents = sizes.map((size, index) => Buffer.alloc(size, `file ${index}`));
  const root = tempRepo(Object.fromEntries(contents.map((content, index) => [`${index}.bin`, content])));
  const read = sizes.map((_, index) => readShared(join(root, `${index}.bin`)));
  expect(read.map(sha256)).toEqual(contents.map(sha256));
});

test("joined paths split into the same paths, however many", () => {
  const property = fc.property(fc.nat(3000), fc.constantFrom("a/b.md", "é/汉\n😀"), (count, name) => {
    const paths = Array.from({ length: count }, (_, row) => `${row}/${name}`);
    expect(splitPaths(joinPaths(paths))).toEqual(paths);
  });
  fc.assert(property, { seed: 6, numRuns: 20, examples: [[0, ""]] });
});

test("a projection that is kept as a run of its source is the one that is kept whole", async () => {
  const line = fc.constantFrom("## A", "## 汉", "### B", "", "Stir it.", "Étuvez 😀 long enough.", "<!-- note -->");
  const property = fc.asyncProperty(fc.array(line, { maxLength: 25 }), async (lines) => {
    const text = `---\nname: a\ndescription: Soup.\n---\n\n# Soup\n\n${lines.join("\n")}\n`;
    const chunks = async (source) => {
      const { artifacts } = await compile({
        files: { "a/SKILL.md": source, "skillpress.yaml": "budgets: { section: 1 }" },
      });
      const files = [...artifacts].filter(([path]) => path.includes("/chunks/"));
      for (const [, file] of files) expect(sha256(file.content)).toBe(file.sha256);
      return files.map(([path, { content }]) => [path, content]);
    };
    const kept = await chunks(text);
    expect(kept).not.toEqual([]);
    expect(kept).toEqual(await chunks(text.replaceAll("\n", "\r\n")));
  });
  await fc.assert(property, { seed: 7, numRuns: 30 });
});
