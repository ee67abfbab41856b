import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { renameWithRetry } from "../src/rename.ts";
import { replaceFile } from "../src/replace-file.ts";

const disk = vi.hoisted(() => {
  const refusals: string[] = [];
  const refusing = (rename) => (from, to) => {
    const code = refusals.shift();
    if (code) throw Object.assign(new Error(code), { code });
    return rename(from, to);
  };
  return { refusals, refusing };
});
vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, renameSync: disk.refusing(fs.renameSync) };
});
vi.mock("node:fs/promises", async (original) => {
  const fs = await original();
  return { ...fs, rename: disk.refusing(fs.rename) };
});

/** A file that holds "old", on a system whose next renames fail with these codes. */
function fileOn(platform: NodeJS.Platform, refusals: string[]): string {
  const folder = mkdtempSync(join(tmpdir(), "rename-"));
  writeFileSync(join(folder, "file"), "old");
  disk.refusals.splice(0, Infinity, ...refusals);
  vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  onTestFinished(() => {
    vi.restoreAllMocks();
    rmSync(folder, { recursive: true });
  });
  return join(folder, "file");
}

test("on Windows, a file that is in use for a moment is replaced", () => {
  const file = fileOn("win32", ["EPERM", "EBUSY", "EACCES"]);
  replaceFile(file, Buffer.from("new"));
  expect(readFileSync(file, "utf8")).toBe("new");
});

test("the asynchronous rename waits too", async () => {
  const file = fileOn("win32", ["EPERM", "EPERM"]);
  await renameWithRetry(file, `${file}2`);
  expect(readFileSync(`${file}2`, "utf8")).toBe("old");
});

test.each([
  ["linux", ["EPERM"]],
  ["win32", ["ENOSPC"]],
  ["win32", Array(20).fill("EPERM")],
] as const)("a lasting refusal is thrown, and the file is kept (%#)", (platform, refusals) => {
  const file = fileOn(platform, [...refusals]);
  vi.spyOn(Atomics, "wait").mockReturnValue("timed-out");
  expect(() => replaceFile(file, Buffer.from("new"))).toThrow(refusals[0]);
  expect(readFileSync(file, "utf8")).toBe("old");
});
