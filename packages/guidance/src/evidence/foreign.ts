import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { FIXTURES } from "@skillpress/compiler/repo";

export type Foreign = "vendored" | "generated" | "fixtures" | "other repository";

const CACHE =
  /^(?:node_modules|bower_components|site-packages|__pycache__|.*\.egg-info|\.(?:git|hg|svn|venv|tox|nox|next|nuxt|svelte-kit|turbo|nx|yarn|pnpm-store|gradle|idea|terraform|primes|(?:.*[-_])?cache))$/;
const VENDORED = /^(?:_?vendor(?:ed)?|third[-_]?party|3rdparty)$/i;
const GENERATED = /^_*generated(?:[-_]sources)?_*$/i;
const OUTPUT = /^(?:dist|build|out|target|coverage|htmlcov)$/;
const BUILD_FILES = [
  "package.json",
  "pyproject.toml",
  "setup.py",
  "Cargo.toml",
  "pom.xml",
  "build.gradle",
  "build.gradle.kts",
];
const GENERATED_FILE = /(?:\.min\.(?:js|css)|\.pb(?:\.gw)?\.go|_pb2(?:_grpc)?\.pyi?|[._](?:generated|gen)\.\w+)$/;
const GENERATED_HEADER =
  /^[ \t]*(?:\/\/|#|\/?\*+|--)[ \t!]*(?:@generated|(?:this (?:file|code) (?:is|was) |code )?(?:auto-?|automatically )?generated\b.*do not (?:edit|modify)|this (?:file|code) (?:is|was) (?:auto-?|automatically )generated\b|(?:auto-?|automatically )generated (?:by|from)\b)/im;

/** What tools keep for themselves, which is not worth a mention. */
export function isCache(root: string, folder: string): boolean {
  return CACHE.test(posix.basename(folder)) || existsSync(join(root, folder, "pyvenv.cfg"));
}

/** Why a folder is not the project's own work, if it is not. */
export function foreignFolder(root: string, folder: string): Foreign | undefined {
  const name = posix.basename(folder);
  const builds = (at: string): boolean => BUILD_FILES.some((file) => existsSync(join(root, at, file)));
  if (existsSync(join(root, folder, ".git"))) return "other repository";
  if (GENERATED.test(name)) return "generated";
  // Here a folder's name is part of a package's.
  if (/(?:^|\/)src\/\w+\/(?:java|kotlin)\//.test(folder)) return undefined;
  if (/(?:^|\/)src\/test\/resources$/.test(folder)) return "fixtures";
  if (/(?:^|\/)(?:packages|apps|crates)\/[^/]+$/.test(folder) && builds(folder)) return undefined;
  if (VENDORED.test(name)) return "vendored";
  if (FIXTURES.test(name)) return "fixtures";
  // Elsewhere, as in src/commands/build, these are ordinary words.
  const isOutput = OUTPUT.test(name) && (name === "dist" || (builds(posix.dirname(folder)) && !builds(folder)));
  return isOutput ? "generated" : undefined;
}

export function isGenerated(path: string, head: string): boolean {
  return GENERATED_FILE.test(path) || GENERATED_HEADER.test(head);
}
