import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { LEVELS } from "@skillpress/model/atom";
import { BuildFolder } from "@skillpress/model/build-folder";
import { LAYOUTS } from "@skillpress/model/layout";
import { Build } from "@skillpress/runtime/build";
import fc from "fast-check";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { openBuild } from "../packages/cli/src/api/runtime.ts";
import { PackedBuild } from "../packages/model/src/formats/packed/packed-build.ts";
import { builtCorpus, corpusPath, describeCorpora } from "./support/corpora.ts";
import { answerOf, buildAs, generatedRepo, WORDS } from "./support/layouts.ts";
import { tempRepo, writeFiles } from "./support/repo.ts";
import { skillpress } from "./support/run.ts";

/** Its scores depend on the order in which it is given the matches, ties included. */
const hooks = [
  {
    name: "by-rank",
    rerank: (matches, { brief }) =>
      brief.endsWith("?") ? matches.map(({ atom }, rank) => ({ id: atom.id, score: 1 + (rank % 3) })) : undefined,
  },
];

function spellingsOf({ id, name, source: { path, anchor }, copies = [] }) {
  const inSkill = [`${name}/references/notes.md`, `${name}/run.sh#L1`, path.replace(/\/[^/]*$/, "")];
  return [id, id.toUpperCase(), id.split("/")[1], name, `${path}#${anchor ?? "L1-L2"}`, ...inSkill, ...copies];
}

function expectAlike(dirs: string[], seed: number, numRuns: number, words = WORDS) {
  const [first, ...others] = dirs.map((dir) => openBuild(dir, { hooks }));
  const same = (ask) => {
    const expected = answerOf(first, ask);
    for (const other of others) expect(answerOf(other, ask)).toBe(expected);
  };
  const { atoms } = first.manifest;
  const atom = fc.noBias(fc.nat(atoms.length - 1)).map((place) => atoms[place]);
  const target = atom.chain((one) => fc.constantFrom(...spellingsOf(one)));
  const query = fc
    .array(fc.constantFrom(...words, "and", "?"), { minLength: 1, maxLength: 4 })
    .map((all) => all.join(" "));
  const level = fc.constantFrom(...LEVELS);
  const property = fc.property(query, target, atom, level, fc.integer({ min: 100, max: 3000 }), (...drawn) => {
    const [query, target, { id }, level, budget] = drawn;
    same((build) => build.search(query, { limit: 200, level }));
    same((build) => build.resolve({ query, budget }));
    same((build) => build.resolve({ query, level, ids: [id] }));
    same((build) => build.resolve({ query, within: target }));
    same((build) => build.resolve({ ids: [target, id] }));
    same((build) => build.show(target, { level }));
  });
  fc.assert(property, { seed, numRuns, endOnFailure: true });
  // Last, so that all before was answered by seeking.
  same((build) => build.manifest);
  same((build) => build.activate({ request: words.join(" "), workspace: dirs[0] }));
  for (const level of LEVELS)
    same((build) =>
      build.show(
        atoms.map(({ id }) => id),
        { level },
      ),
    );
}

async function inBoth(files) {
  const root = tempRepo(files);
  return [await buildAs("prime", root), await buildAs("packed", root)];
}

test.each([
  [1, 8],
  [2, 170],
])("generated repo %i, of %i skills, answers alike in both layouts", async (seed, skills) => {
  expectAlike(await inBoth(generatedRepo(seed, skills)), seed, 40);
});

test("installed packs of either layout answer alike beside a build of either, also where they share ids", async () => {
  const packs = { "@big": generatedRepo(4, 90, "@big"), "@small": generatedRepo(5, 6, "@small") };
  const taking = (...ids) =>
    Object.fromEntries(ids.map((id, n) => [`${n}.md`, `---\nid: "${id}"\nkind: term\ndefinition: A leek.\n---\n`]));
  const own = tempRepo({ ...generatedRepo(3, 6), ...taking("@big/s003") });
  const roots = { "@big": tempRepo(packs["@big"]), "@small": tempRepo({ ...packs["@small"], ...taking("@big/zest") }) };
  const dirs = [];
  for (const ownLayout of LAYOUTS) {
    for (const packLayout of LAYOUTS) {
      const project = tempRepo();
      for (const [name, root] of Object.entries(roots)) await buildAs(packLayout, root, join(project, ".primes", name));
      dirs.push(await buildAs(ownLayout, own, join(project, "dist")));
    }
  }
  expectAlike(dirs, 3, 25);
  const last = openBuild(dirs[3]);
  expect(last.show(["@big/s003", "@big/zest"]).results.map(({ source }) => source.path)).toEqual([
    "0.md",
    ".primes/@big/sources/terms.prime",
  ]);
  const [hit] = last.resolve({ ids: ["@small/zest"] }).atoms;
  expect(hit.source_file.path).toBe("../.primes/@small/sources/terms.prime");
});

describe("a packed build", () => {
  let [prime, packed] = ["", ""];
  beforeAll(async () => {
    [prime, packed] = await inBoth(generatedRepo(6, 110));
  });

  test("of a generated repo has what these tests are for", () => {
    const { shards } = new BuildFolder(packed).head();
    expect(shards[0].last > shards[1].first).toBe(true);
    const { atoms } = new Build(packed).manifest;
    for (const key of ["cards", "contract", "copies", "triggers"])
      expect(
        atoms.some((atom) => atom[key]),
        key,
      ).toBe(true);
    expect(atoms.some(({ role, explicit_id }) => role === "section" && explicit_id)).toBe(true);
  });

  test("makes each command print what the other layout does", () => {
    const project = tempRepo({ "cases.jsonl": '{"query": "s004 leek", "relevant": ["s004"], "needles": ["care"]}' });
    writeFiles(project, { "named.json": '[{"anchor": "@k/zest", "evidence": "cases.jsonl:1", "signal": "leek"}]' });
    const commands = [
      "search leek",
      "resolve s000 --query whisk --print",
      "show s004 --json",
      "activate --request leek",
    ];
    commands.push(
      "eval cases.jsonl",
      "graph --json",
      "graph chef",
      "subjects",
      "harvest",
      "pin --nominations named.json",
    );
    for (const command of commands) {
      const [expected, found] = [prime, packed].map((dir) =>
        skillpress([...command.split(" "), "--dir", dir], { cwd: project }),
      );
      expect([command, expected.status, expected.stdout !== ""]).toEqual([command, 0, true]);
      expect(found).toEqual(expected);
    }
  });

  test("says which lines of which file there are, wherever a path is no file", () => {
    const entriesOf = (build) => [
      build.search("leek").results[0],
      build.resolve({ ids: ["@k/zest"] }).atoms[0],
      build.activate({ request: WORDS.join(" "), workspace: packed }).load[0],
    ];
    const build = openBuild(packed);
    for (const { id, source_file } of entriesOf(build)) {
      const [{ source }] = build.show(id).results;
      expect(source_file).toEqual({ path: `sources/${source.path}`, lines: source.lines });
      expect(existsSync(resolve(packed, source_file.path))).toBe(true);
    }
    for (const entry of entriesOf(openBuild(prime))) expect(entry).not.toHaveProperty("source_file");
  });

  test("is searched, resolved and shown without reading all of its atoms or checksums", () => {
    const whole = [vi.spyOn(PackedBuild.prototype, "manifest"), vi.spyOn(BuildFolder.prototype, "hashes")];
    onTestFinished(() => void vi.restoreAllMocks());
    const build = openBuild(packed);
    build.search("leek");
    build.resolve({ query: "whisk", within: "chef", ids: ["@k/acid"] });
    build.show(["@k/s004", "s005", "skills/s006/SKILL.md#L1-L2"]);
    for (const spy of whole) expect(spy).not.toHaveBeenCalled();
    build.show("sources/skills/s004/SKILL.md");
    expect(build.manifest.atoms.length).toBeGreaterThan(110);
    for (const spy of whole) expect(spy).toHaveBeenCalled();
  });

  test("reads the same when git has changed its line ends, or its checksums are in another order", async () => {
    const files = generatedRepo(7, 8);
    const [expected, dir] = await inBoth(files);
    const texts = [...new BuildFolder(dir).hashes().keys()].filter((path) => !path.endsWith(".bin"));
    for (const folder of [expected, dir]) {
      const lines = readFileSync(join(folder, "SHA256SUMS"), "utf8").trimEnd().split("\n");
      writeFiles(folder, { SHA256SUMS: lines.reverse().join("\r\n") });
    }
    for (const path of texts) {
      const text = readFileSync(join(dir, path), "latin1");
      const other = text.includes("\r\n") ? text.replaceAll("\r\n", "\n") : text.replaceAll("\n", "\r\n");
      // Git leaves UTF-16 alone.
      if (!text.includes("\0")) writeFiles(dir, { [path]: Buffer.from(other, "latin1") });
    }
    expectAlike([expected, dir], 7, 5);
  });
});

describeCorpora("real corpora", () => {
  test.each(["kalaverin-skills", "prime-web-style", "skills-zh", "wshobson-agents"])(
    "%s answers alike",
    async (name) => {
      const prime = builtCorpus(name);
      const words = new Build(prime).manifest.atoms.map(({ description }) => description.slice(0, 40));
      expectAlike([prime, await buildAs("packed", corpusPath(name))], 1, 15, words.slice(0, 500));
    },
  );
});
