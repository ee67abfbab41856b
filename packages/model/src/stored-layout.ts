import { existsSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "./decode.ts";
import { MANIFEST_FORMAT, PACKED_FORMAT } from "./formats/manifest.ts";
import { type Layout, MANIFEST_FILE, shardPath } from "./layout.ts";
import { orNothing } from "./or-nothing.ts";
import { seekInside } from "./read-inside.ts";

/** Only the start of the manifest is read, since it may be large. A full read finds what else is wrong with it. */
export function formatIn(dir: string): number {
  const start = seekInside(dir, MANIFEST_FILE, (read) => decodeText(read(0, 64)).text) ?? "";
  const stated = /^\s*\{\s*"format"\s*:\s*(\d+)/.exec(start)?.[1];
  if (stated) return Number(stated);
  return existsSync(join(dir, shardPath(0))) ? PACKED_FORMAT : MANIFEST_FORMAT;
}

/** Nothing if the folder holds no build, or cannot be read. */
export function layoutIn(dir: string): Layout | undefined {
  if (!existsSync(join(dir, MANIFEST_FILE))) return undefined;
  return orNothing(() => (formatIn(dir) === PACKED_FORMAT ? "packed" : "prime"));
}
