// What each host's CLI is asked. Most exit 0 on a broken skill, so what counts is the names that they list.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pluginsIn, qualified, readJson } from "./contents.js";
import { checkCursor } from "./cursor.js";

const namesOf = (items) => items.map(({ name }) => name);

function claudeCode(dir, { run }, compare) {
  const [manifest, marketplace] = [".claude-plugin/plugin.json", ".claude-plugin/marketplace.json"];
  const validate = (path) => JSON.parse(run(["plugin", "validate", path, "--strict", "--json"]).stdout);
  const plugins = pluginsIn(dir, manifest);
  validate(join(dir, marketplace));
  run(["plugin", "marketplace", "add", dir]);
  run(["plugin", "install", `${plugins[0].name}@${readJson(dir, marketplace).name}`]);
  // A marketplace passes with a broken skill in it, so each plugin is validated too.
  const provided = plugins.map(({ folder }) => validate(join(folder, manifest)).provides);
  for (const kind of ["skills", "agents", "commands"])
    compare(
      kind,
      qualified(plugins, kind),
      provided.flatMap((found) => found[kind]),
    );
}

async function codex(dir, { run, ask }, compare) {
  const plugins = pluginsIn(dir, ".codex-plugin/plugin.json");
  const { name: marketplace } = readJson(dir, ".agents/plugins/marketplace.json");
  run(["plugin", "marketplace", "add", dir]);
  for (const { name } of plugins) run(["plugin", "add", `${name}@${marketplace}`]);
  // Unlike its prompt, this also has the skills that only the user may invoke.
  const [, { data }] = await ask(
    ["app-server"],
    [
      { method: "initialize", params: { clientInfo: { name: "check-hosts", version: "1" } } },
      { method: "skills/list", params: {} },
    ],
  );
  compare("skills and commands", qualified(plugins, "skills"), namesOf(data.flatMap(({ skills }) => skills)));
}

function gemini(dir, { run, home }, compare) {
  const plugins = pluginsIn(dir, "gemini-extension.json");
  for (const { folder, name } of plugins) cpSync(folder, join(home, ".gemini/extensions", name), { recursive: true });
  run(["extensions", "validate", plugins[0].folder]);
  const { stdout, stderr } = run(["extensions", "list"]);
  const printed = `${stdout}\n${stderr}`;
  const blocks = printed
    .split(/^✓ /m)
    .slice(1)
    .map((text) => ({ name: text.split(" ")[0], text }));
  compare("plugins", namesOf(plugins), namesOf(blocks));
  const skills = blocks.flatMap(({ name, text }) =>
    [...text.matchAll(/^ {2}([\w-]+): /gm)].map(([, skill]) => `${name}:${skill}`),
  );
  compare("skills", qualified(plugins, "skills"), skills);
  // It lists no agents, but says which it cannot load.
  const refused = printed.match(/^.*Error loading agent.*$/gm);
  if (refused) throw new Error(refused.join("\n  "));
}

function copilot(dir, { run }, compare) {
  const plugins = pluginsIn(dir, "plugin.json");
  run(["plugin", "marketplace", "add", dir]);
  // Of skills with one name it lists one, so plugins that share a name are loaded apart.
  const listed = apart(plugins, ({ skills, commands }) => [...skills, ...commands]).flatMap((group) => {
    const args = [...group.flatMap(({ folder }) => ["--plugin-dir", folder]), "skill", "list", "--json"];
    const skills = JSON.parse(run(args).stdout);
    const holder = (path) => group.find(({ folder }) => join(path, "/").startsWith(join(folder, "/")));
    return skills.map(({ name, path }) => `${holder(path ?? "")?.name}:${name.split(":").at(-1)}`);
  });
  for (const kind of ["skills", "commands"]) compare(kind, qualified(plugins, kind), listed);
  run(["plugin", "install", `${plugins[0].name}@${readJson(dir, ".github/plugin/marketplace.json").name}`]);
}

function opencode(dir, { run, home }, compare) {
  const plugins = pluginsIn(dir, "opencode.json", ".opencode");
  const namesIn = (plugin) =>
    ["skills", "agents", "commands"].flatMap((kind) => plugin[kind].map((name) => `${kind}/${name}`));
  const listed = apart(plugins, namesIn).flatMap((group, index) => {
    // It writes into the project, so it gets a copy.
    const project = join(home, `project-${index}`);
    for (const { folder } of group) cpSync(folder, project, { recursive: true });
    const debug = (what) => JSON.parse(run(["debug", what, "--pure"], project).stdout);
    const { agent = {}, command = {} } = debug("config");
    const found = { skills: namesOf(debug("skill")), agents: Object.keys(agent), commands: Object.keys(command) };
    return group.map(({ name }) => ({ name, ...found }));
  });
  for (const kind of ["skills", "agents", "commands"]) compare(kind, qualified(plugins, kind), qualified(listed, kind));
}

/** Groups of plugins, in none of which a name occurs twice. */
function apart(plugins, namesIn) {
  const groups = [];
  for (const plugin of plugins) {
    const group = groups.find((others) => !others.flatMap(namesIn).some((name) => namesIn(plugin).includes(name)));
    if (group) group.push(plugin);
    else groups.push([plugin]);
  }
  return groups;
}

export const CHECKS = {
  "claude-code": { program: "claude", check: claudeCode },
  codex: { program: "codex", check: codex },
  gemini: { program: "gemini", check: gemini },
  copilot: { program: "copilot", check: copilot },
  cursor: { check: checkCursor },
  opencode: { program: "opencode", check: opencode },
};
