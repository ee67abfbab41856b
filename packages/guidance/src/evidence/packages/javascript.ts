import { posix } from "node:path";
import { nodeDependencies, tableAt } from "@skillpress/model/project-manifests";
import { commandsFor, task } from "../commands/command.ts";
import { upwards } from "../paths.ts";
import type { Repo } from "../repo.ts";
import { type Ecosystem, parseJsonObject, parseYaml, type Toolchain, texts } from "./package.ts";

const MANAGER_FILES = Object.entries({
  "pnpm-lock.yaml": "pnpm",
  "pnpm-workspace.yaml": "pnpm",
  "yarn.lock": "yarn",
  ".yarnrc.yml": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
  "npm-shrinkwrap.json": "npm",
});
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
      dependencies: nodeDependencies(json),
      members: [
        { patterns: texts(tableAt(repo.parse(pnpm, parseYaml)).packages), file: pnpm ?? path },
        { patterns: texts(tableAt(json.workspaces).packages ?? json.workspaces), file: path },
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
          return isTask && !body.includes("no test specified") ? task(`${found.manager} run`, name, body) : [];
        });
        return { ...found, tasks, standard: commandsFor({ setup: !workspace && `${found.manager} install` }) };
      },
    };
  },
};

function findManager(repo: Repo, start: string): Pick<Toolchain, "manager" | "evidence" | "rivals"> {
  for (const folder of upwards(start)) {
    const manifest = repo.find(folder, "package.json");
    const named = /"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)\b/.exec(repo.text(manifest))?.[1];
    if (manifest && named) return { manager: named, evidence: [manifest] };
    const found = MANAGER_FILES.flatMap(([name, manager]) => {
      const file = repo.find(folder, name);
      return file ? { manager, file } : [];
    });
    const [first] = found;
    const rivals = found.filter(({ manager }) => manager !== first?.manager).map(({ file }) => file);
    if (first) return { manager: first.manager, evidence: [first.file], rivals };
  }
  return { manager: "npm", evidence: [] };
}
