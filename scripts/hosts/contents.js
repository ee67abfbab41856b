// What a host's folder holds, by its files alone.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, sep } from "node:path";

export function readJson(...path) {
  return JSON.parse(readFileSync(join(...path), "utf8"));
}

/** What the pattern captures of each path below a folder. */
export function namesIn(folder, pattern) {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  return paths.flatMap((path) => pattern.exec(path.replaceAll(sep, "/"))?.[1] ?? []).sort();
}

/** The folder itself, or each in its `plugins/`. `below` is where a plugin keeps its parts. */
export function pluginsIn(dir, manifest, below = "") {
  const folders = existsSync(join(dir, manifest))
    ? [dir]
    : readdirSync(join(dir, "plugins")).map((name) => join(dir, "plugins", name));
  return folders.map((folder) => ({
    folder,
    name: readJson(folder, manifest).name ?? basename(folder),
    skills: namesIn(join(folder, below, "skills"), /^([^/]+)\/SKILL\.md$/),
    agents: namesIn(join(folder, below, "agents"), /^(.+?)(?:\.agent)?\.md$/),
    commands: namesIn(join(folder, below, "commands"), /^(.+)\.(?:md|toml)$/),
  }));
}

/** As `plugin:name`. */
export function qualified(plugins, kind) {
  return plugins.flatMap((plugin) => plugin[kind].map((name) => `${plugin.name}:${name.replaceAll("/", ":")}`));
}
