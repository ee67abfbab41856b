// Checks that imports between packages run one way, and that no files import each other in a circle.
// Usage: node scripts/check-imports.js [project]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix, resolve, sep } from "node:path";
import ts from "typescript";
import { ROOT } from "./project.js";

const MAY_IMPORT = {
  model: [],
  compiler: ["model"],
  runtime: ["model"],
  rules: ["model", "compiler"],
  offline: ["model", "runtime"],
  guidance: ["model", "compiler", "rules"],
  pack: ["model", "compiler", "rules"],
  generate: ["model", "compiler", "rules", "guidance", "pack"],
  registry: ["model"],
  mcp: ["model", "runtime"],
  report: ["model", "runtime"],
  skills: [],
};
MAY_IMPORT.cli = Object.keys(MAY_IMPORT);

/** The runtime and all that it may import. */
const PARSER_FREE = ["runtime", ...MAY_IMPORT.runtime];
const MARKDOWN_PARSER =
  /^(?:satteri|unified|remark|micromark|mdast-util-from-markdown|markdown-it|marked|commonmark)(?:-|$)/;

const project = resolve(process.argv[2] ?? ROOT);

function dependenciesOf(folder) {
  const path = join(project, folder, "package.json");
  return existsSync(path) ? Object.keys(JSON.parse(readFileSync(path, "utf8")).dependencies ?? {}) : [];
}

/** The Markdown parser that a library is, or depends on however indirectly. */
function parserBehind(library) {
  const reached = new Set([library]);
  for (const name of reached) {
    if (MARKDOWN_PARSER.test(name)) return name;
    for (const dependency of dependenciesOf(`node_modules/${name}`)) reached.add(dependency);
  }
  return undefined;
}

function faultOf(owner, file, specifier) {
  if (isBuiltin(specifier)) return undefined;
  if (specifier.startsWith(".")) {
    const inside = posix.join(posix.dirname(file), specifier).startsWith(`packages/${owner}/`);
    return inside ? undefined : `"${specifier}" leaves the package; import it by name`;
  }
  const library = /^(?:@[^/]+\/)?[^/]*/.exec(specifier)[0];
  const workspace = /^@skillpress\/(.+)/.exec(library)?.[1];
  if (workspace && !MAY_IMPORT[owner].includes(workspace)) return `${owner} may not import ${workspace}`;
  const parser = !workspace && PARSER_FREE.includes(owner) && parserBehind(library);
  if (parser) return `the runtime may not reach a Markdown parser, and "${specifier}" brings ${parser}`;
  const declared = dependenciesOf(`packages/${owner}`);
  if (declared.includes(library) || declared.includes(`@types/${library}`)) return undefined;
  return `${library} is not a dependency in packages/${owner}/package.json`;
}

/** The files that each file imports. Only relative imports can close a circle, since packages import one way. */
const imported = new Map();

function checkFile(owner, file) {
  const text = readFileSync(join(project, file), "utf8");
  // Type-only and dynamic imports count too.
  const { importedFiles } = ts.preProcessFile(text, true, true);
  const relative = importedFiles.filter(({ fileName }) => fileName.startsWith("."));
  imported.set(file, new Set(relative.map(({ fileName }) => posix.join(posix.dirname(file), fileName))));
  return importedFiles.flatMap(({ fileName, pos }) => {
    const fault = faultOf(owner, file, fileName);
    return fault ? `${file}:${text.slice(0, pos).split("\n").length}: ${fault}` : [];
  });
}

function checkPackage(owner) {
  if (!Object.hasOwn(MAY_IMPORT, owner)) return [`packages/${owner}: add it to the table in scripts/check-imports.js`];
  const sources = `packages/${owner}/src`;
  if (!existsSync(join(project, sources))) return [];
  return readdirSync(join(project, sources), { recursive: true })
    .filter((path) => /\.[cm]?[jt]sx?$/.test(path))
    .sort()
    .flatMap((path) => checkFile(owner, `${sources}/${path.replaceAll(sep, "/")}`));
}

const visited = new Set();

function cyclesFrom(file, trail = []) {
  if (trail.includes(file)) {
    const circle = [...trail.slice(trail.indexOf(file)), file].join(" -> ");
    return [`import cycle: ${circle}; move what they share into a file of its own`];
  }
  if (visited.has(file)) return [];
  visited.add(file);
  return [...(imported.get(file) ?? [])].flatMap((next) => cyclesFrom(next, [...trail, file]));
}

const faults = readdirSync(join(project, "packages"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .flatMap(({ name }) => checkPackage(name));
faults.push(...[...imported.keys()].flatMap((file) => cyclesFrom(file)));
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
