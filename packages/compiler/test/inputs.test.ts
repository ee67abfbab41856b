import { statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { tempRepo } from "../../../test/support/repo.ts";
import { diskFileSystem, memoryFileSystem } from "../src/discover/file-system.ts";
import { editedFiles, type Inputs, recordingFileSystem } from "../src/driver/cache/inputs.ts";

test("a source is read again unless its version is as it was", () => {
  const state = { version: "1" as string | undefined, text: "old", reads: 0 };
  const fileSystem = {
    ...memoryFileSystem({}),
    stat: () => ({ size: 3, executable: false, version: state.version }),
    read() {
      state.reads++;
      return Buffer.from(state.text);
    },
  };
  const record = (): Inputs => {
    const inputs: Inputs = [];
    const recording = recordingFileSystem(fileSystem, inputs);
    for (const ask of [recording.stat, recording.read]) ask("a.md");
    return inputs;
  };
  const edited = (inputs: Inputs) => editedFiles(inputs, fileSystem, () => true);
  const settled = record();
  expect([edited(settled), state.reads]).toEqual([[], 1]);
  Object.assign(state, { version: "2", text: "new" });
  expect(edited(settled)).toEqual(["a.md"]);
  // Too recent to have one.
  state.version = undefined;
  const recent = record();
  state.text = "now";
  expect(edited(recent)).toEqual(["a.md"]);
});

test("a file's version shows an edit that keeps its size and date, and a recent file has none", () => {
  const root = tempRepo({ "a.md": "old" });
  const file = join(root, "a.md");
  const versionLater = () => {
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 5000);
    const { version } = diskFileSystem(root).stat("a.md");
    clock.mockRestore();
    return version;
  };
  utimesSync(file, 1000, 1000);
  const [before, { ctimeMs }] = [versionLater(), statSync(file)];
  while (statSync(file).ctimeMs === ctimeMs) {
    writeFileSync(file, "new");
    utimesSync(file, 1000, 1000);
  }
  expect(before).toBeDefined();
  expect(versionLater()).not.toBe(before);
  const clock = vi.spyOn(Date, "now").mockReturnValue(statSync(file).ctimeMs + 1000);
  expect(diskFileSystem(root).stat("a.md").version).toBeUndefined();
  clock.mockRestore();
});
