import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readTree, tempRepo, writeFiles } from "../../../test/support/repo.ts";
import { applyChanges } from "../src/write/apply.ts";
import { planFolder } from "../src/write/plan.ts";

const PATHS = ["a", "a/b", "a/b/c", "a/d", "e/f", "é ß/__proto__", "__proto__"];
/** Files that can be in one folder together. */
const tree = fc
  .uniqueArray(fc.tuple(fc.constantFrom(...PATHS), fc.constantFrom("one\n", "two\n", "\0\r\n")), {
    selector: ([path]) => path,
  })
  .map((files) => files.filter(([path]) => !files.some(([other]) => other.startsWith(`${path}/`))));

const plan = (folder: string, files: [string, string][]) =>
  planFolder({
    folder,
    hosts: new Map(),
    files: new Map(files.map(([path, content]) => [path, { content }])),
    covers: () => true,
  });

test("after any runs, each cut short anywhere, the next gives what a first would, and keeps a stranger's file", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(tree, fc.nat(8)), { maxLength: 4 }), tree, (earlier, last) => {
      const [used, fresh] = [tempRepo({ "e/mine": "Mine.\n" }), tempRepo({ "e/mine": "Mine.\n" })];
      for (const [files, steps] of earlier) {
        let left = steps;
        const stop = new Error("Cut short.");
        try {
          applyChanges(plan(used, files), () => {
            if (left-- === 0) throw stop;
          });
        } catch (error) {
          if (error !== stop) throw error;
        }
      }
      for (const folder of [used, fresh]) {
        const next = plan(folder, last);
        expect(next.changes.filter(({ conflict }) => conflict)).toEqual([]);
        applyChanges(next, () => {});
      }
      expect(readTree(used)).toEqual(readTree(fresh));
      expect(existsSync(join(used, "a"))).toBe(existsSync(join(fresh, "a")));
      expect(plan(used, last)).toMatchObject({ changes: [], recordState: undefined });
    }),
    { seed: 16, numRuns: 150 },
  );
});

test("a folder with a stranger's file is in the way of a file", () => {
  const folder = tempRepo();
  applyChanges(plan(folder, [["a/b", "one\n"]]), () => {});
  writeFiles(folder, { "a/mine": "Mine.\n" });
  expect(plan(folder, [["a", "one\n"]]).changes[0]).toMatchObject({ path: "a", conflict: "blocked" });
});
