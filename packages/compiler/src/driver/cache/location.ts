import { mkdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { pathInside, realFuturePath } from "@skillpress/model/real-path";

/**
 * The user's cache folder, or nothing if there is none that only this user can write to. What is found there is
 * trusted, so it may not lie in `untrusted` either: the contents of a repo and of its build come from other people.
 */
export function cacheFolder(untrusted: readonly string[]): string | undefined {
  try {
    const folder = realFuturePath(process.env.SKILLPRESS_CACHE_DIR || join(systemCaches(), "skillpress"));
    if (untrusted.some((top) => pathInside(realFuturePath(top), folder) !== undefined)) return undefined;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { uid, mode } = statSync(folder);
    return !process.getuid || (uid === process.getuid() && (mode & 0o002) === 0) ? folder : undefined;
  } catch {
    return undefined;
  }
}

function systemCaches(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return XDG_CACHE_HOME;
  if (process.platform === "win32") return LOCALAPPDATA || join(homedir(), "AppData", "Local");
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
}
