import { compile } from "@skillpress/compiler/compile";
import { convertFiles, hashOf } from "@skillpress/compiler/convert";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mutated, runs, SEEDS } from "./support/mutations.ts";

async function expectToConvert(files: Record<string, string>) {
  const build = async (layout) => (await compile({ files, name: "@k", keepGoing: true, layout })).artifacts;
  const builds = { prime: await build("prime"), packed: await build("packed") };
  const hashes = (artifacts) => new Map([...artifacts].map(([path, artifact]) => [path, hashOf(artifact)]));
  for (const [from, to] of [Object.keys(builds), Object.keys(builds).reverse()]) {
    const given = new Map([...builds[from]].map(([path, { content }]) => [path, { content: Buffer.from(content) }]));
    const expected = hashes(builds[to]);
    expected.delete("SHA256SUMS");
    expect(hashes(await convertFiles(given, to, 8000))).toEqual(expected);
  }
  return builds.prime;
}

test("whatever is built of damaged files converts to the bytes of the other layout", async () => {
  const sources = [SEEDS.markdown, SEEDS.prime, SEEDS.yaml].map(mutated);
  const property = fc.asyncProperty(fc.tuple(...sources), async ([markdown, prime, yaml]) => {
    await expectToConvert({
      "skills/a/SKILL.md": markdown,
      "skills/b/SKILL.md": `---\n${yaml}\n---\nStir.\n`,
      "skills/b/notes.md": markdown,
      "primes/sources/kitchen.prime": prime,
    });
  });
  await fc.assert(property, runs(30));
});

test("so does a .prime file whose first atom is left out", async () => {
  const text = 'rule A {\n  id: "@k/a"\n  requires: [@k/nothing]\n}\n\nfact B {\n  id: "@k/b"\n  statement: "So."\n}\n';
  const paths = [...(await expectToConvert({ "primes/sources/kitchen.prime": text })).keys()];
  expect(paths.filter((path) => path.endsWith("/atom.yaml"))).toEqual(["@k/b/atom.yaml"]);
});
