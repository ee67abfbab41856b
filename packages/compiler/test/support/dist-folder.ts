import { lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { writeChecksums } from "@skillpress/model/formats/checksums";
import { sha256 } from "@skillpress/model/hash";
import { onTestFinished } from "vitest";

/** A path for a build, in a folder that goes when the test ends. */
export function newDist() {
  const parent = mkdtempSync(join(tmpdir(), "skillpress-"));
  onTestFinished(() => rmSync(parent, { recursive: true, force: true }));
  return join(parent, "dist");
}

/** A small build. Files that end in `.sh` are executable. */
export function buildOf(files) {
  const all = Object.entries({
    "_index.xml": "<x/>",
    "manifest.json": '{"format":1,"atoms":[]}',
    "pack.yaml": "",
    ...files,
  });
  const checksums = writeChecksums(new Map(all.map(([path, content]) => [path, sha256(content)])));
  return new Map(
    [...all, ["SHA256SUMS", checksums]].map(([path, content]) => [path, { content, executable: path.endsWith(".sh") }]),
  );
}

export function put(folder, path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

/** Every file's text, and every empty folder, by path. */
export function contentsOf(folder) {
  const contents = {};
  for (const path of readdirSync(folder, { recursive: true })) {
    const full = join(folder, path);
    const stats = lstatSync(full);
    const key = path.replaceAll("\\", "/");
    if (!stats.isDirectory()) contents[key] = stats.isFile() ? readFileSync(full, "utf8") : "(link)";
    else if (readdirSync(full).length === 0) contents[key] = "(empty folder)";
  }
  return contents;
}

export function textsOf(artifacts) {
  return Object.fromEntries([...artifacts].map(([path, { content }]) => [path, content]));
}
