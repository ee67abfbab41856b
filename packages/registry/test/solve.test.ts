import { allows, LATEST, type Offers, solve } from "@skillpress/registry/client/solve";
import fc from "fast-check";
import { expect, test } from "vitest";

type Ranges = Record<string, string>;
/** Name, then version, then that version's dependencies. */
type Packs = Record<string, Record<string, Ranges>>;

async function versionsFor(direct: Ranges, packs: Packs, preferred: Ranges = {}): Promise<Ranges> {
  const offers: Offers = {
    versions: async (name) => Object.keys(packs[name] ?? {}),
    describe: async (name, version) => ({ version, sha256: "", dependencies: packs[name]?.[version] ?? {} }),
    placesOf: () => "the remote",
  };
  const chosen = await solve(direct, new Map(Object.entries(preferred)), offers);
  return Object.fromEntries([...chosen].map(([name, { version }]) => [name, version]));
}

const pantry = { "1.0.0": {}, "2.0.0": {} };

test("an older version is taken where the newest clashes", async () => {
  const packs = {
    "@a": { "1.0.0": { "@p": "^1" }, "1.1.0": { "@p": "^2" } },
    "@b": { "1.0.0": { "@p": "^1" } },
    "@p": pantry,
  };
  expect(await versionsFor({ "@a": "*", "@b": "*" }, packs)).toEqual({ "@a": "1.0.0", "@b": "1.0.0", "@p": "1.0.0" });
});

test("a clash names both sides", async () => {
  const packs = { "@a": { "1.0.0": { "@p": "^2" } }, "@b": { "1.0.0": { "@p": "^1" } }, "@p": pantry };
  await expect(versionsFor({ "@a": "*", "@b": "*" }, packs)).rejects.toThrow(
    "@a 1.0.0 needs @p ^2 and @b 1.0.0 needs @p ^1, but no version fits: the registry has 2.0.0 and 1.0.0.",
  );
});

test("packs that have no part in a failure are not tried in every combination", async () => {
  const packs: Packs = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`@p${index}`, pantry]));
  packs["@last"] = { "1.0.0": { "@gone": "^1" } };
  const direct = Object.fromEntries(Object.keys(packs).map((name) => [name, "*"]));
  await expect(versionsFor(direct, packs)).rejects.toMatchObject({ code: "pack-not-found" });
});

test("with no range, a prerelease is taken only for want of a release", async () => {
  const packs = { "@a": { "1.0.0": {}, "2.0.0-rc.1": {} }, "@b": { "1.0.0-rc.1": {} } };
  expect(await versionsFor({ "@a": LATEST, "@b": LATEST }, packs)).toEqual({ "@a": "1.0.0", "@b": "1.0.0-rc.1" });
});

test("versions are found exactly when some exist, cycles included", async () => {
  const [names, versions] = [
    ["@a", "@b", "@c", "@d"],
    ["1.0.0", "2.0.0", "3.0.0"],
  ];
  const ranges = fc.dictionary(fc.constantFrom(...names), fc.constantFrom("^1", "^2", "^3", ">=2", "<3"), {
    maxKeys: 3,
  });
  const each = <T>(keys: string[], value: fc.Arbitrary<T>) =>
    fc.record(Object.fromEntries(keys.map((key) => [key, value])));
  const preferences = fc.dictionary(fc.constantFrom(...names), fc.constantFrom(...versions));
  const assignments = names.reduce<Ranges[]>(
    (all, name) => all.flatMap((some) => [some, ...versions.map((version) => ({ ...some, [name]: version }))]),
    [{}],
  );
  const property = fc.asyncProperty(
    ranges,
    each(names, each(versions, ranges)),
    preferences,
    async (direct, packs, preferred) => {
      const holds = (chosen: Ranges): boolean =>
        [direct, ...Object.entries(chosen).map(([name, version]) => packs[name]?.[version] ?? {})]
          .flatMap((needs) => Object.entries(needs))
          .every(([name, range]) => chosen[name] && allows(range, chosen[name]));
      const found = await versionsFor(direct, packs, preferred).catch(() => undefined);
      expect(found !== undefined).toBe(assignments.some(holds));
      if (found) expect(holds(found)).toBe(true);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
