import { chmodSync, cpSync, lstatSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { Creation } from "../src/driver/write/create-files.ts";
import { matchesStat } from "../src/driver/write/file-stat.ts";
import { newDist, put } from "./support/dist-folder.ts";

const PATHS = Array.from({ length: 150 }, (_, number) => `${number}/${number % 7 ? "text.md" : "run.sh"}`);
const MIDDLE = PATHS[100];

/** Creates the files, and returns what lists those that no longer bear their stats. */
async function create(out) {
  put(out, "clock", "");
  const files = PATHS.map((path) => [path, { content: `é ${path}`, executable: path.endsWith(".sh") }]);
  const [creation, stats] = [new Creation(out, files), new Map()];
  creation.finish(() => {});
  creation.forEachStat((stat, _, path) => stats.set(path, stat));
  // An output index trusts no stat from the current tick of the file system's clock.
  await vi.waitFor(() => {
    put(out, "clock", "tick");
    expect(lstatSync(join(out, "clock")).ctimeMs).toBeGreaterThan(lstatSync(join(out, PATHS.at(-1))).ctimeMs);
  }, 5000);
  return () => PATHS.filter((path) => !matchesStat(join(out, path), Float64Array.from(stats.get(path)), 0));
}

test.each([
  [
    "edited, with its size and modification time kept",
    (file, { atime, mtime }) => {
      writeFileSync(file, `è ${MIDDLE}`);
      utimesSync(file, atime, mtime);
    },
  ],
  [
    "replaced by a copy",
    (file) => {
      cpSync(file, `${file}.copy`, { preserveTimestamps: true });
      renameSync(`${file}.copy`, file);
    },
  ],
  ["made read-only", (file) => chmodSync(file, 0o444)],
  ["deleted", (file) => rmSync(file)],
])("of the files created, only one that was %s loses its stat", async (_, touch) => {
  const out = newDist();
  const touched = await create(out);
  expect(touched()).toEqual([]);
  touch(join(out, MIDDLE), lstatSync(join(out, MIDDLE)));
  expect(touched()).toEqual([MIDDLE]);
});

test("a file loses its stat if its folder gives way to that of an earlier build", async () => {
  const [earlier, out] = [newDist(), newDist()];
  await create(earlier);
  const touched = await create(out);
  rmSync(join(out, "100"), { recursive: true });
  renameSync(join(earlier, "100"), join(out, "100"));
  expect(touched()).toEqual([MIDDLE]);
});
