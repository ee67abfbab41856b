import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { startRegistry } from "../registry.ts";
import { skill, tempRepo, writeFiles } from "../repo.ts";
import { BINARY, PROJECT_ROOT, run, skillpressJson } from "../run.ts";
import { jsonFacts, schemaFacts } from "./shapes.ts";

const section = (title: string) => `## ${title}\n\n${"Fold the dough, and let it rest again. ".repeat(40)}\n\n`;
const INPUTS = {
  "package.json": '{"name": "shop", "scripts": {"test": "vitest"}, "dependencies": {"thermostat": "1.0.0"}}',
  "queries.jsonl": '{"query": "fungus", "relevant": ["@bakery/proof"]}\n',
  "needs.jsonl": '{"query": "fungus", "relevant": "bake", "needles": "oven"}\n{"query": "x", "relevant": null}\n',
  "nominations.json": JSON.stringify(
    ["oven-preheat", "gone"].map((anchor) => ({ anchor, justification: "Used.", evidence: "package.json:1" })),
  ),
  "signals.txt": "steam\n",
  "tracked.md": "---\nrepo: shop\n---\nText.\n",
  "draft.md": "# AGENTS.md\n\n## Don'ts\n\n- Don't rush.\n- Don't guess.\n- Don't burn it.\n\n## Free Region\n",
};
const LONG_SKILL = skill("long", { body: `# Long\n\n${section("Examples")}${section("Troubleshooting")}` });

/** In order, since some read what others write. */
const COMMANDS = [
  "init --dry-run",
  "build --left-out",
  "check --rule link",
  "check --explain link/missing-file",
  "audit skills/bake",
  "split ../long --token-budget 500 --write",
  "show bake bake--oven#preheat",
  "search fungus",
  "resolve bake --print",
  "resolve --query preheat --within bake --budget 150",
  "activate --request bake-bread",
  "graph",
  "graph bake",
  "graph bake --why yeast",
  "graph --adopt",
  "eval queries.jsonl --min hit@1=1",
  "eval needs.jsonl",
  "subjects",
  "harvest",
  "pin",
  "pin --nominations nominations.json --signals signals.txt --out PINS.md",
  "pin --verify PINS.md",
  "track verify tracked.md",
  "agents-md apply --draft draft.md",
  "agents-md evidence",
  "agents-md scopes",
  "agents-md validate",
  "agents-md drift",
  "agents-md explain",
  "generate --check --target codex",
  "generate --target all --lean",
  "pack --target codex --out with-hosts",
  "convert --layout packed --out ../packed",
  "pack",
  "verify release",
  "skills list --out ../copies",
  "skills install --out ../copies",
  "registry token @bakery --data ../data",
  "registry token --list --data ../data",
];
const AFTER_A_CHANGE = ["build --out next", "diff dist next", "track mark tracked.md", "generate --check"];
const REFUSALS = ["show nothing", "check --rule nothing", "check --expect-extension nothing", "eval nothing"];
const ROUTES = [
  "/health",
  "/search?q=bakery",
  "/pack/%40bakery",
  "/pack/%40bakery/1.0.0",
  "/pack/%40bakery/latest",
  "/nothing",
];
const TOOL_CALLS = { prime_query: { query: "fungus" }, prime_resolve: { brief: "bake a loaf", max_tokens: 200 } };

/** Uses every command, route and tool on a small repo, and gives the shape of each answer. */
export async function tour(): Promise<string[]> {
  const cwd = tempRepo({ ...INPUTS, "../long/SKILL.md": LONG_SKILL });
  cpSync(join(PROJECT_ROOT, "test/fixtures/sample"), cwd, { recursive: true });
  writeFiles(cwd, { "skillpress-baseline.json": '{"format": 1, "findings": []}' });
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  const git = (...commands: string[]) => {
    for (const args of commands) run("git", [...identity, ...args.split(" ")], { cwd });
  };
  git("init -q", "add .", "commit -qm Start");

  const facts = [
    ...COMMANDS.flatMap((command) => answerFacts(command, { cwd })),
    ...REFUSALS.flatMap((command) => {
      const { status, json } = skillpressJson(command.split(" "), { cwd });
      return [`refusal ${command}: ${json.error.code}, exit ${status}`, ...jsonFacts("refusal ", json)];
    }),
    ...jsonFacts("manifest ", JSON.parse(readFileSync(join(cwd, "dist/manifest.json"), "utf8"))),
    ...(await registryFacts(cwd)),
    ...(await mcpFacts(cwd)),
    ...pluginFacts(),
  ];
  writeFiles(cwd, { "skills/bake/SKILL.md": skill("bake"), "skills/cool/SKILL.md": skill("cool") });
  git("add skills", "commit -qm Change");
  return [...facts, ...AFTER_A_CHANGE.flatMap((command) => answerFacts(command, { cwd }))];
}

function answerFacts(command: string, options): string[] {
  const { json } = skillpressJson(command.split(" "), options);
  if (json.error) throw new Error(`skillpress ${command}: ${json.error.message}`);
  const [name] = /^(agents-md |registry |skills )?\S+/.exec(command);
  return jsonFacts(`json ${name} `, json);
}

function pluginFacts(): string[] {
  const cwd = tempRepo({ "soup.txt": "Add butter.\n" });
  cpSync(join(PROJECT_ROOT, "corpus-examples/plugin"), cwd, { recursive: true });
  const commands = ["build", "resolve --query vegan,lentils", "validate-output soup.txt --query vegan,lentils"];
  return commands.flatMap((command) => answerFacts(`${command} --plugins`, { cwd }));
}

async function registryFacts(cwd: string): Promise<string[]> {
  const { url, token, publish, stop } = await startRegistry();
  const env = { PRIME_REGISTRY: url, SKILLPRESS_TOKEN: token("@bakery") };
  const [manifest, tarball] = ["pack.yaml", "bakery-1.0.0.tar.gz"].map((name) =>
    readFileSync(join(cwd, "release", name)),
  );
  const shape = async (route: string, answer: Response) =>
    jsonFacts(`route ${route} ${answer.status} `, await answer.json());
  const facts = await shape("POST /publish", await publish({ manifest, tarball }, env.SKILLPRESS_TOKEN));
  for (const route of ROUTES) facts.push(...(await shape(`GET ${route}`, await fetch(url + route))));
  const download = await fetch(`${url}/pack/%40bakery/1.0.0/tarball`);
  facts.push(`route GET /pack/%40bakery/1.0.0/tarball ${download.status} ${(await download.blob()).type}`);

  for (const command of ["build --out second --version 1.1.0", "pack --dir second --out second-release"])
    answerFacts(command, { cwd });
  facts.push(...answerFacts("publish second-release/bakery-1.1.0.tar.gz", { cwd, env }));
  facts.push(...answerFacts("install @bakery", { cwd: tempRepo(), env }));
  await stop();
  return facts;
}

async function mcpFacts(cwd: string): Promise<string[]> {
  const client = new Client({ name: "surface", version: "1.0.0" });
  const args = [BINARY, "mcp", "--dir", join(cwd, "dist")];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
  try {
    const facts = [
      ...(await client.listTools()).tools.flatMap(({ name, inputSchema }) =>
        schemaFacts(`mcp tool ${name}`, inputSchema),
      ),
      ...(await client.listResources()).resources.map(({ uri }) => `mcp resource ${uri}`),
      ...(await client.listResourceTemplates()).resourceTemplates.map(
        ({ uriTemplate }) => `mcp resource ${uriTemplate}`,
      ),
    ];
    for (const [name, given] of Object.entries(TOOL_CALLS)) {
      const { content } = await client.callTool({ name, arguments: given });
      facts.push(...jsonFacts(`mcp result ${name} `, JSON.parse(content[0].text)));
      // A listed schema cannot say what the values of a map are, so a call shows it.
      const { isError } = await client.callTool({ name, arguments: { ...given, intent: { any: "text" } } });
      if (!isError) facts.push(`mcp tool ${name}.intent.*: string`);
    }
    return facts;
  } finally {
    await client.close();
  }
}
