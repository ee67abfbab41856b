import { cpSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { readChecksums, writeChecksums } from "@skillpress/model/formats/checksums";
import { COLUMN, HEADER, ROW, rangesOf, Shard, stampOf } from "@skillpress/model/formats/packed/shard";
import { readShard, writeShard } from "@skillpress/model/formats/packed/shard-contents";
import { sha256 } from "@skillpress/model/hash";
import { Build } from "@skillpress/runtime/build";
import { harvest } from "@skillpress/runtime/catalogue";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { openBuild, SkillpressError } from "../packages/cli/src/api/runtime.ts";
import { buildAs, generatedRepo, WORDS } from "./support/layouts.ts";
import { type Files, tempRepo, writeFiles } from "./support/repo.ts";

const SHARD = "atoms/0.bin";
const SOURCE = "sources/skills/s000/SKILL.md";

let sound: string;
let ids: string[];
const file = (path: string): Buffer => readFileSync(join(sound, path));
beforeAll(async () => {
  sound = await buildAs("packed", tempRepo(generatedRepo(1, 8)));
  ids = new Build(sound).manifest.atoms.map(({ id }) => id);
});

function copyWith(files: Files = {}): string {
  const dir = tempRepo({}, "dist");
  cpSync(sound, dir, { recursive: true });
  writeFiles(dir, files);
  return dir;
}

/** As a stranger would ship them: with checksums that agree. */
function listed(files: Files): Files {
  const hashes = readChecksums(file("SHA256SUMS").toString());
  for (const [path, content] of Object.entries(files)) hashes.set(path, sha256(content));
  return { ...files, SHA256SUMS: writeChecksums(hashes) };
}

function withHead(change): Files {
  const head = JSON.parse(file("manifest.json").toString());
  change(head, head.shards[0]);
  return listed({ "manifest.json": JSON.stringify(head) });
}

function withAtoms(change): Files {
  const { atoms, files } = readShard(new Shard(SHARD, rangesOf(file(SHARD))));
  const entries = atoms.map(({ record, ...entry }) => entry);
  const sections = entries.filter(({ atom }) => atom.role === "section");
  change(
    entries.find(({ atom }) => atom.id === "@k/s000"),
    sections,
  );
  const shard = writeShard({ atoms: entries, files });
  return { ...withHead((_, entry) => Object.assign(entry, { stamp: stampOf(rangesOf(shard)) })), [SHARD]: shard };
}

function withNumber(place: number, value: number): Files {
  const shard = file(SHARD);
  shard.writeUInt32LE(value, 4 * place);
  return { [SHARD]: shard };
}

const withText = (text) => withAtoms((entry) => Object.assign(entry, { text: Buffer.from(JSON.stringify(text)) }));
const withFields = (fields) => withAtoms(({ atom }) => Object.assign(atom, fields));
const withCell = (column: number, value: number) => withNumber(HEADER.bytes / 4 + ROW + column, value);

/** The codes of the refusals. Anything else that is thrown fails the test. */
function refusalsOf(dir: string): string[] {
  const questions = [
    () => openBuild(dir).search(WORDS.join(" "), { limit: 100 }),
    ...WORDS.slice(0, 3).map((query) => () => openBuild(dir).resolve({ query, budget: 300 })),
    () => openBuild(dir).resolve({ query: "leek", within: "s000", ids: ["@k/acid"] }),
    () => openBuild(dir).show([...ids, "s000#L1"]),
    () => openBuild(dir).activate({ request: "leek", workspace: dir }),
    () => harvest(new Build(dir)),
  ];
  const codes = questions.flatMap((ask) => {
    try {
      expect(JSON.stringify(ask())).not.toContain("private");
      return [];
    } catch (error) {
      if (error instanceof SkillpressError) return error.code;
      throw error;
    }
  });
  return [...new Set(codes)];
}

test("a sound build is not refused, even after it is written again by these helpers", () => {
  expect(refusalsOf(copyWith(withFields({})))).toEqual([]);
});

test.each<[string, () => Files]>([
  ["an empty shard", () => ({ [SHARD]: "" })],
  ["a shard that is cut short", () => ({ [SHARD]: file(SHARD).subarray(0, -1) })],
  ["a shard that goes on", () => ({ [SHARD]: Buffer.concat([file(SHARD), Buffer.from("\n")]) })],
  ["another build's shard", () => ({ [SHARD]: withFields({ name: "other" })[SHARD] })],
  ["a huge count of atoms", () => withNumber(2, 2 ** 32 - 1)],
  ["an unknown role", () => withCell(COLUMN.role, 99)],
  ["an atom that is its own parent", () => withCell(COLUMN.parent, 2)],
  ["a parent past the end", () => withCell(COLUMN.parent, 9999)],
  ["a record that ends past the file", () => withCell(COLUMN.recordEnd, 2 ** 31)],
  ["a parent that the shard lacks", () => withFields({ parent: "@k/none" })],
  ["one id twice", () => withAtoms((_, [first, second]) => Object.assign(second.atom, { id: first.atom.id }))],
  ["a description that is no text", () => withFields({ description: 1 })],
  ["an edge that is no object", () => withFields({ cards: [null], edges: [{ type: "requires" }] })],
  ["a source outside the folder", () => withFields({ source: { path: "../../outside.md", lines: [1, 1] } })],
  ["a range past the end of its source", () => withText({ head: "", full: [[0, 1e9]] })],
  ["a piece that is no range", () => withText({ head: "", full: [7] })],
  ["a source that was edited", () => ({ [SOURCE]: "private" })],
  ["a manifest that is cut short", () => listed({ "manifest.json": file("manifest.json").subarray(0, 90) })],
  ["a manifest with no shards", () => withHead((head) => delete head.shards)],
  ["a manifest with a shard too many", () => withHead((head, entry) => head.shards.push(entry))],
  ["a manifest with a wrong count", () => withHead((_, entry) => entry.atoms++)],
  ["checksums that are cut short", () => ({ SHA256SUMS: file("SHA256SUMS").subarray(0, 100) })],
])("%s is damage", (_, damage) => {
  const codes = refusalsOf(copyWith({ ...damage(), "../outside.md": "private ".repeat(999) }));
  // An atom that is not where its id or path says is simply not found.
  expect(codes.filter((code) => code !== "unknown-target")).toEqual(["damaged-build"]);
});

test("no link leads out of the folder, even to the right content", () => {
  for (const folder of ["atoms", "sources"]) {
    const dir = copyWith();
    rmSync(join(dir, folder), { recursive: true });
    symlinkSync(join(sound, folder), join(dir, folder), "junction");
    expect(refusalsOf(dir)).toEqual(["damaged-build"]);
  }
});

test("a newer manifest or shard says to upgrade", () => {
  for (const files of [withHead((head) => head.format++), { "manifest.json": '{"format":3}' }, withNumber(1, 3)]) {
    expect(refusalsOf(copyWith(files))).toEqual(["newer-format"]);
  }
});

test("whatever bytes of a shard change, there is an answer or a refusal", () => {
  const dir = copyWith();
  const { length } = file(SHARD);
  const place = fc.oneof(fc.nat(HEADER.bytes + 4 * ROW * ids.length), fc.noBias(fc.nat(length - 1)));
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from("019az-")));
  const seen = new Set<string>();
  const property = fc.property(fc.array(fc.tuple(place, byte), { minLength: 1, maxLength: 3 }), (changes) => {
    const shard = file(SHARD);
    for (const [at, value] of changes) shard[at] = value;
    writeFiles(dir, { [SHARD]: shard });
    for (const code of refusalsOf(dir)) seen.add(code);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
  expect(seen).toContain("damaged-build");
});
