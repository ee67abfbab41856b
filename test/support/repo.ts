import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { whenFileEnds } from "./clean-up.ts";

export type Files = Record<string, string | Uint8Array>;

/** A temporary folder that holds these files, removed when the test file ends. Its own name is always `name`. */
export function tempRepo(files: Files = {}, name = "repo"): string {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), "skillpress-")));
  whenFileEnds(() => rm(parent, { recursive: true, force: true }));
  const root = join(parent, name);
  mkdirSync(root);
  writeFiles(root, files);
  return root;
}

export function writeFiles(root: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** The text of every file under a folder, by relative path with `/`, in sorted order. */
export function readTree(root: string): Record<string, string> {
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll(sep, "/"));
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(root, path), "utf8")]));
}

/** A valid `SKILL.md`. `frontmatter` holds any further YAML lines. */
export function skill(name: string, { body = `# ${name}\n\nDo the ${name} work.\n`, frontmatter = "" } = {}): string {
  const head = [`name: ${name}`, `description: Handles ${name} tasks. Use when asked about ${name}.`, frontmatter];
  return `---\n${head.filter(Boolean).join("\n")}\n---\n\n${body}`;
}
