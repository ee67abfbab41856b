import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { decodeText } from "@skillpress/model/decode";
import type { Usage } from "@skillpress/model/ecosystems/ecosystem";
import { type Found, findInLines } from "@skillpress/model/ecosystems/find-in-text";
import { ECOSYSTEMS } from "@skillpress/model/ecosystems/table";
import { requireFolder } from "@skillpress/model/named-path";
import { orNothing } from "@skillpress/model/or-nothing";
import { readInside } from "@skillpress/model/read-inside";
import { visibleEntries } from "@skillpress/model/visible-entries";
import { DOTTED_NAME, familiarName, packageKey } from "./names.ts";
import { TOOL_FILES } from "./tool-files.ts";

const MAX_FILES = 50_000;
const MAX_SOURCES = 5000;
const MAX_BYTES = 256 * 1024;
const MAX_LINE = 500;
const NOT_OWN_CODE =
  /^(?:\.(?!github$).*|node_modules|bower_components|vendor(?:ed)?|third[-_]party|site-packages|venv|__pycache__|dist|target|testdata)$/;

export interface Use {
  name: string;
  /** `file:line` */
  evidence: string;
  how: "depends on" | "imports" | "configures" | "uses";
}

export interface Project {
  /** Files that are source code or declare dependencies. */
  files: { path: string; language?: string; isManifest: boolean }[];
  /** By package key, and by familiar name. */
  packages: Map<string, Use>;
  /** Identifiers in code and keys in configuration, with each run of a dotted name. */
  names: Map<string, Use>;
  /** TypeScript counts as JavaScript here. */
  languages: Set<string>;
}

export function readProject(root: string): Project {
  requireFolder(root, "Name the project's root folder.", `The project "${root}"`);
  const paths = listFiles(root);
  const project: Project = { files: [], packages: new Map(), names: new Map(), languages: new Set() };
  const sources: [string, Usage][] = [];
  for (const path of paths) {
    for (const { name, usage } of ECOSYSTEMS) {
      if (!usage) continue;
      const extension = posix.extname(path).slice(1).toLowerCase();
      const language = Object.hasOwn(usage.languages, extension) ? usage.languages[extension] : undefined;
      const isManifest = usage.dependencyFiles.test(path);
      if (!isManifest && (!language || /\.min\.js$/.test(path))) continue;
      project.files.push({ path, ...(language && { language }), isManifest });
      project.languages.add(name);
      if (isManifest) readManifest(project, path, readText(root, path), usage);
      else sources.push([path, usage]);
    }
  }
  for (const [name, pattern] of Object.entries(TOOL_FILES)) {
    const path = paths.find((each) => pattern.test(each));
    if (path) addPackages(project, path, "configures", [{ name, line: 1 }]);
  }
  const ownModules = new Set(sources.flatMap(([path]) => path.replace(/\.\w+$/, "").split("/")));
  for (const [path, usage] of sources.slice(0, MAX_SOURCES)) {
    readSource(project, path, readText(root, path), usage, ownModules);
  }
  return project;
}

function listFiles(root: string): string[] {
  const isOwn = (folder: string): boolean =>
    !NOT_OWN_CODE.test(posix.basename(folder)) && !existsSync(join(root, folder, "pyvenv.cfg"));
  const paths: string[] = [];
  for (const { path, isFile } of visibleEntries(root, true, isOwn)) {
    if (isFile && paths.push(path) === MAX_FILES) break;
  }
  return paths;
}

function readText(root: string, path: string): string {
  const bytes = orNothing(() => readInside(root, path, MAX_BYTES));
  return bytes ? decodeText(bytes).text.replace(/\r\n?/g, "\n") : "";
}

function readManifest(project: Project, path: string, text: string, usage: Usage): void {
  // Templates and fixtures are often malformed on purpose. The imports still tell what is used.
  addPackages(project, path, "depends on", orNothing(() => usage.dependencies(text, path)) ?? []);
  if (!path.endsWith(".toml")) return;
  addPackages(project, path, "configures", findInLines(text, /^\[tool\.([\w-]+)/));
  for (const { name, line } of findInLines(text, /^\[(tool\.[\w.]+)|^(\w+)\s*=/)) addName(project, name, path, line);
}

function readSource(project: Project, path: string, text: string, usage: Usage, own: Set<string>): void {
  const short = text
    .split("\n")
    .map((line) => (line.length > MAX_LINE ? "" : line))
    .join("\n");
  const code = short.replace(usage.prose, (prose) => prose.replace(/.+/g, " ")).split("\n");
  const imported = findInLines(short, usage.imports).flatMap(({ name: module, line }) => {
    const name = usage.packageOf(module);
    const isCode = /\b(?:import|from|require|use|crate)\b/.test(code[line - 1] ?? "") || path.endsWith(".go");
    return name && isCode && !own.has(name) ? [{ name, line }] : [];
  });
  addPackages(project, path, "imports", imported);
  for (const [index, line] of code.entries()) {
    for (const name of line.match(DOTTED_NAME) ?? []) addName(project, name, path, index + 1);
  }
}

function addPackages({ packages }: Project, path: string, how: Use["how"], found: readonly Found[]): void {
  for (const { name, line } of found) {
    const use = packages.get(packageKey(name)) ?? { name, evidence: `${path}:${line}`, how };
    for (const key of [packageKey(name), familiarName(name)]) {
      if (key && key !== "types" && !packages.has(key)) packages.set(key, use);
    }
  }
}

function addName({ names }: Project, dotted: string, path: string, line: number): void {
  if (names.has(dotted)) return;
  const parts = dotted.split(/\.|::/).slice(0, 6);
  for (let start = 0; start < parts.length; start++) {
    for (let end = start + 1; end <= parts.length; end++) {
      const name = parts.slice(start, end).join(".");
      if (!names.has(name)) names.set(name, { name, evidence: `${path}:${line}`, how: "uses" });
    }
  }
}
