import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A folder's regular files, as sorted `[path, bytes]` pairs. */
export function readTree(root) {
  const files = [];
  const folders = [""];
  for (const folder of folders)
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const path = folder + entry.name;
      if (entry.isFile()) files.push([path, readFileSync(join(root, path))]);
      else if (entry.isDirectory() && entry.name !== ".git" && entry.name !== "node_modules") folders.push(`${path}/`);
    }
  return files.sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Writes `[path, content]` pairs, and returns the root. */
export function writeTree(root, files) {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export function markdownOf(files) {
  return files.filter(([path]) => path.endsWith(".md")).map(([, content]) => String(content));
}
