import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Runs once before all tests, so that no build of theirs uses the user's own cache folder. */
export default function setUp(): () => void {
  const folder = mkdtempSync(join(tmpdir(), "skillpress-cache-"));
  process.env.SKILLPRESS_CACHE_DIR = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
