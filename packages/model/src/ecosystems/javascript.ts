import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { upwards } from "../folder-paths.ts";
import type { Ecosystem, RepoFiles, Toolchain } from "./ecosystem.ts";
import { C_PROSE, lineFinder } from "./find-in-text.ts";
import { parseJsonObject, parseYaml, tableAt, texts } from "./parsed-data.ts";

/** npm is last, since a stray `npm install` leaves its lockfile in the repos of the others. */
export const NODE_MANAGERS = {
  pnpm: { lockfiles: ["pnpm-lock.yaml"], settings: ["pnpm-workspace.yaml"], exec: "pnpm exec" },
  yarn: { lockfiles: ["yarn.lock"], settings: [".yarnrc.yml"], exec: "yarn run" },
  bun: { lockfiles: ["bun.lock", "bun.lockb"], settings: [], exec: "bun run" },
  npm: { lockfiles: ["package-lock.json", "npm-shrinkwrap.json"], settings: [], exec: "npx" },
};
/** What is needed only for development comes last. */
const GROUPS = ["dependencies", "peerDependencies", "optionalDependencies", "devDependencies"];
/** Scripts that the package manager runs by itself. */
const LIFECYCLE = /^(?:install|prepare|prepublishOnly|(?:pre|post)(?:install|pack|publish|version))$/;

export const javascript: Ecosystem = {
  name: "javascript",
  manifests: ["package.json", "pnpm-workspace.yaml"],
  read(text, path, repo) {
    const folder = posix.dirname(path);
    const json = path.endsWith(".json") ? parseJsonObject(text) : {};
    const pnpm = repo.find(folder, "pnpm-workspace.yaml");
    const lerna = repo.find(folder, "lerna.json");
    const scripts = tableAt(json.scripts);
    const node = texts(tableAt(json.engines).node)[0];
    const isHook = (name: string): boolean =>
      /^(?:pre|post)./.test(name) && Object.hasOwn(scripts, name.replace(/^(?:pre|post)/, ""));
    return {
      name: texts(json.name)[0],
      description: texts(json.description)[0],
      requires: node && `node ${node}`,
      dependencies: [...nodeDependencies(json).keys()],
      members: [
        { patterns: texts(tableAt(repo.parse(pnpm, parseYaml)).packages), file: pnpm ?? path },
        { patterns: nodeWorkspaces(json), file: path },
        { patterns: texts(repo.parse(lerna, parseJsonObject)?.packages), file: lerna ?? path },
      ].find(({ patterns }) => patterns.length > 0),
      entries: [
        json.bin,
        Object.values(tableAt(json.bin)),
        json.main,
        json.exports,
        tableAt(json.exports)["."],
      ].flatMap(texts),
      tools: Object.keys(json).map((key) => key.replace(/Config$/, "")),
      toolchain(workspace) {
        const found = findManager(repo, folder);
        const tasks = Object.entries(scripts).flatMap(([name, body]) => {
          const isTask = typeof body === "string" && !LIFECYCLE.test(name) && !isHook(name) && !name.startsWith("//");
          return isTask && !body.includes("no test specified") ? { runner: `${found.manager} run`, name, body } : [];
        });
        return { ...found, tasks, standard: { setup: !workspace && `${found.manager} install` } };
      },
    };
  },
  usage: {
    dependencyFiles: /(?:^|\/)package\.json$/,
    languages: Object.fromEntries([
      ...["js", "jsx", "mjs", "cjs", "vue", "svelte"].map((extension) => [extension, "javascript"]),
      ...["ts", "tsx", "mts", "cts"].map((extension) => [extension, "typescript"]),
    ]),
    prose: C_PROSE,
    dependencies(text) {
      const lineOf = lineFinder(text);
      const external = [...nodeDependencies(JSON.parse(text))].filter(
        ([, range]) => !/^(?:workspace|file|link):/.test(String(range)),
      );
      return external.map(([name]) => ({ name, line: lineOf(name) }));
    },
    imports: /(?:\bfrom |^import |\b(?:require|import)\()["']([^"']+)["']/,
    packageOf: (module) => (isBuiltin(module) ? undefined : /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(module)?.[0]),
  },
};

/** The range of each package that a `package.json` depends on. */
export function nodeDependencies(json: unknown): Map<string, unknown> {
  return new Map(GROUPS.flatMap((group) => Object.entries(tableAt(json, group))));
}

export function nodeWorkspaces({ workspaces }: Record<string, unknown>): string[] {
  return texts(tableAt(workspaces).packages ?? workspaces);
}

function findManager(repo: RepoFiles, start: string): Pick<Toolchain, "manager" | "evidence" | "rivals"> {
  for (const folder of upwards(start)) {
    const manifest = repo.find(folder, "package.json");
    const named = /"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)\b/.exec(repo.text(manifest))?.[1];
    if (manifest && named) return { manager: named, evidence: [manifest] };
    const found = Object.entries(NODE_MANAGERS).flatMap(([manager, { lockfiles, settings }]) =>
      [...lockfiles, ...settings].flatMap((name) => repo.find(folder, name) ?? []).map((file) => ({ manager, file })),
    );
    const [first] = found;
    const rivals = found.filter(({ manager }) => manager !== first?.manager).map(({ file }) => file);
    if (first) return { manager: first.manager, evidence: [first.file], rivals };
  }
  return { manager: "npm", evidence: [] };
}
