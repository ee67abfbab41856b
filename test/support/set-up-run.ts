import { accessSync, constants, mkdtempSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const MEMORY_FOLDER = "/dev/shm";
const ROOM_NEEDED = 4e9;

/** Runs once before all tests. It gives them a temporary folder of their own, and keeps them out of the user's cache. */
export default function setUp(): () => Promise<void> {
  // Each project runs this. A folder in a folder in a folder is too long a path for the browser's socket.
  if (process.env.SKILLPRESS_CACHE_DIR === join(tmpdir(), "cache")) return async () => {};
  // The tests write and delete files by the hundred thousand, which on a disk can take longer than all the rest.
  const parent = !process.env.TMPDIR && isMemoryFolderUsable() ? MEMORY_FOLDER : tmpdir();
  const folder = mkdtempSync(join(parent, "skillpress-"));
  process.env[process.platform === "win32" ? "TEMP" : "TMPDIR"] = folder;
  process.env.SKILLPRESS_CACHE_DIR = join(folder, "cache");
  return () => rm(folder, { recursive: true, force: true });
}

/** Only Linux has one, and a container's is often small, or runs no programs. */
function isMemoryFolderUsable(): boolean {
  const program = join(MEMORY_FOLDER, `skillpress-probe-${process.pid}`);
  try {
    writeFileSync(program, "", { mode: 0o700, flag: "wx" });
    accessSync(program, constants.X_OK);
    const { bavail, bsize } = statfsSync(MEMORY_FOLDER);
    return bavail * bsize >= ROOM_NEEDED;
  } catch {
    return false;
  } finally {
    rmSync(program, { force: true });
  }
}
