import { posix } from "node:path";
import { analyse } from "@skillpress/compiler/compile";
import { check } from "@skillpress/rules/check";
import { unzipSync } from "fflate";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { skill } from "../../../test/support/repo.ts";
import { packagesFor } from "../src/packages.ts";
import { TARGETS, type Target } from "../src/targets.ts";

type Files = Record<string, string>;

const PLUGIN_HOSTS = TARGETS.filter((host) => host !== "claude-upload");
const ROOT = `\${CLAUDE_PLUGIN_ROOT}`;
const MANIFEST = { ".claude-plugin/plugin.json": '{"name":"kiln","version":"1.2.0","author":{"name":"Ada"}}' };

async function made(host: Target, files: Files) {
  const result = await packagesFor(host, await analyse({ files }));
  const bytes = new Map(
    [...result.files].map(([path, { content }]) => [path.replace(/^\.opencode\//, ""), Buffer.from(content)]),
  );
  const text = (path: string): string => bytes.get(path)?.toString() ?? `(no ${path} among ${[...bytes.keys()]})`;
  return {
    bytes,
    text,
    paths: [...bytes.keys()],
    json: (path: string) => JSON.parse(text(path)),
    header: (path: string) => parseYaml(text(path).split(/^---$/m)[1] ?? text(path)),
    found: result.diagnostics.map(({ file, line, rule }) => `${file}:${line} ${rule.replace("package/", "")}`),
  };
}

function agent(frontmatter: string): Files {
  return {
    ...MANIFEST,
    "agents/judge.md": `---\nname: judge\ndescription: Judges pots.\n${frontmatter}\n---\nJudge.\n`,
  };
}

describe("plugins", () => {
  const two = {
    "plugins/a/.claude-plugin/plugin.json": '{"name":"a","version":"1.0.0"}',
    "plugins/a/skills/fire/SKILL.md": skill("fire", { frontmatter: "requires: [glaze]" }),
    "plugins/b/.claude-plugin/plugin.json": '{"name":"b","version":"2.0.0"}',
    "plugins/b/skills/glaze/SKILL.md": skill("glaze"),
  };

  test("several get a marketplace, and each its own version unless the repo has one", async () => {
    const versions = async (files: Files) =>
      (await made("claude-code", files))
        .json(".claude-plugin/marketplace.json")
        .plugins.map(({ source, version }) => `${source} ${version}`);
    expect(await versions({ ...two, "package.json": '{"version":"9.0.0"}' })).toEqual([
      "./plugins/a 1.0.0",
      "./plugins/b 2.0.0",
    ]);
    expect(await versions({ ...two, "skillpress.yaml": "version: 3.0.0" })).toEqual([
      "./plugins/a 3.0.0",
      "./plugins/b 3.0.0",
    ]);
  });

  test("a need of another plugin is reported at its line", async () => {
    expect((await made("cursor", two)).found).toEqual(["plugins/a/skills/fire/SKILL.md:4 missing-dependency"]);
  });

  test("a skill that two plugins hold is in both", async () => {
    const { paths, found } = await made("codex", { ...two, "plugins/a/skills/glaze/SKILL.md": skill("glaze") });
    expect(paths.filter((path) => path.endsWith("glaze/SKILL.md"))).toHaveLength(2);
    expect(found).toEqual([]);
  });

  test("entries of a marketplace share out one folder", async () => {
    const plugins = ["fire", "glaze"].map((name) => ({ name: `${name}s`, source: "./", skills: [`./skills/${name}`] }));
    const { paths } = await made("gemini", {
      ".claude-plugin/marketplace.json": JSON.stringify({ name: "m", plugins }),
      "skills/fire/SKILL.md": skill("fire"),
      "skills/glaze/SKILL.md": skill("glaze"),
    });
    expect(paths.filter((path) => path.endsWith(".md"))).toEqual([
      "plugins/fires/skills/fire/SKILL.md",
      "plugins/glazes/skills/glaze/SKILL.md",
    ]);
  });

  test("fixtures and the project's own skills stay behind, but not a skill called test", async () => {
    const names = [
      "skills/test",
      "tests/fixtures/p/skills/fake",
      "skills/test/testdata/inner",
      ".claude/skills/release",
    ];
    const files = Object.fromEntries(names.map((path) => [`${path}/SKILL.md`, skill(posix.basename(path))]));
    const { paths, found } = await made("cursor", { ...MANIFEST, ...files });
    expect(paths).toEqual([".cursor-plugin/plugin.json", "skills/test/SKILL.md"]);
    expect(found.filter((it) => it.endsWith("left-out"))).toHaveLength(1);
  });
});

describe("links", () => {
  const body = `See [j](../../../agents/judge.md), [c](../../../commands/pots/list.md), [n](../../../docs/a%20b.md#top) and [s](../../secret/SKILL.md).\nRun \`${ROOT}/tools/run.sh\`.\n`;
  const files = {
    ...agent(""),
    "skills/hot/fire/SKILL.md": skill("fire", { body }),
    "skills/secret/SKILL.md": skill("secret", {
      frontmatter: "disable-model-invocation: true",
      body: "Read [it](notes/it.md).\n",
    }),
    "skills/secret/notes/it.md": "Back to [the skill](../SKILL.md).\n",
    "commands/pots/list.md": "---\ndescription: Lists.\n---\nUse [fire](../../skills/hot/fire/SKILL.md).\n",
    "docs/a b.md": "# Top\n\n[More](more.md)\n",
    "docs/more.md": "More.\n",
    "docs/uncited.md": "Nothing cites this.\n",
    "tools/run.sh": ". ./lib.sh\n",
    "tools/lib.sh": "true\n",
  };

  test.each(PLUGIN_HOSTS)("all lead somewhere on %s", async (host) => {
    const { paths, text } = await made(host, files);
    const targets = paths.flatMap((path) =>
      [...text(path).matchAll(/\]\(([^)#]+)/g)].map(([, link = ""]) => posix.join(path, "..", decodeURI(link))),
    );
    expect(targets).toHaveLength(8);
    expect(paths).toEqual(expect.arrayContaining(targets));
    expect(paths.filter((path) => /lib\.sh|uncited/.test(path))).toHaveLength(1);
    expect(text("skills/fire/SKILL.md").includes(ROOT)).toBe(host === "claude-code");
  });

  test.each(TARGETS)("%s gets the same bytes whatever the order, the line ends or a BOM", async (host) => {
    const saved = Object.entries(files).map(([path, text]) => [
      path,
      (host === "claude-upload" ? /SKILL/ : /SKILL|agents|commands/).test(path)
        ? `\ufeff${text.replaceAll("\n", "\r\n")}`
        : text,
    ]);
    expect((await made(host, Object.fromEntries(saved.reverse()))).bytes).toEqual((await made(host, files)).bytes);
  });
});

describe("restrictions", () => {
  const userOnly = { "skills/smash/SKILL.md": skill("smash", { frontmatter: "disable-model-invocation: true" }) };

  test("user-only holds on every host that can say it", async () => {
    for (const host of ["claude-code", "copilot", "cursor"] as const)
      expect((await made(host, userOnly)).header("skills/smash/SKILL.md")["disable-model-invocation"]).toBe(true);
    const codex = await made("codex", {
      ...userOnly,
      "skills/smash/agents/openai.yaml": "interface: {display_name: S}\n",
    });
    expect(codex.header("skills/smash/agents/openai.yaml")).toEqual({
      interface: { display_name: "S" },
      policy: { allow_implicit_invocation: false },
    });
    expect((await made("gemini", userOnly)).paths).toEqual(["commands/smash.toml", "gemini-extension.json"]);
    expect((await made("opencode", userOnly)).paths).toEqual(["commands/smash.md", "opencode.json"]);
    expect((await made("claude-upload", userOnly)).found).toEqual(["skills/smash/SKILL.md:4 loosened-restriction"]);
  });

  test("a tool list is translated, and what cannot be granted exactly is not granted", async () => {
    const files = agent("tools: Read, Grep, Glob, Bash(git log:*), mcp__clay__weigh");
    const gemini = await made("gemini", files);
    expect(gemini.header("agents/judge.md").tools).toEqual(["read_file", "grep_search", "glob", "mcp_clay_weigh"]);
    expect(gemini.found).toEqual(["agents/judge.md:4 not-expressible"]);
    expect((await made("copilot", files)).header("agents/judge.agent.md").tools).toEqual([
      "read",
      "search",
      "clay/weigh",
    ]);
    expect(JSON.stringify((await made("opencode", files)).header("agents/judge.md").permission)).toBe(
      '{"*":"deny","read":"allow","grep":"allow","glob":"allow","bash":{"*":"deny","git log *":"allow"},"clay_weigh":"allow"}',
    );
    const cursor = await made("cursor", files);
    expect([cursor.header("agents/judge.md").readonly, cursor.found]).toEqual([
      true,
      ["agents/judge.md:4 loosened-restriction"],
    ]);
    expect(parseToml((await made("codex", files)).text(".codex/agents/judge.toml")).sandbox_mode).toBe("read-only");
  });

  const WAYS = [
    "tools: Read",
    "tools: []",
    "disallowedTools: Write, Edit",
    "readonly: true",
    "permissionMode: plan",
    "tools: {write: false, edit: false}",
    "permission: {edit: deny}",
  ];
  test.each(WAYS)("an agent with `%s` can write on no host", async (way) => {
    const on = async (host: Target, path = "agents/judge.md") => (await made(host, agent(way))).header(path);
    const claude = await on("claude-code");
    expect(claude.tools ? !claude.tools.includes("Write") : claude.disallowedTools.includes("Write")).toBe(true);
    expect((await on("gemini")).tools).not.toContain("write_file");
    expect((await on("copilot", "agents/judge.agent.md")).tools).not.toContain("edit");
    expect((await on("cursor")).readonly).toBe(true);
    const { permission } = await on("opencode");
    expect(permission.edit ?? permission["*"]).toBe("deny");
    expect((await made("codex", agent(way))).text(".codex/agents/judge.toml")).toContain('"read-only"');
  });

  test.each(PLUGIN_HOSTS)("%s reports each key that it drops", async (host) => {
    const { found } = await made(host, agent("hooks: {Stop: []}\nmood: grim"));
    expect(found).toEqual(
      expect.arrayContaining(["agents/judge.md:4 loosened-restriction", "agents/judge.md:5 not-expressible"]),
    );
  });
});

describe("commands", () => {
  const command = (body: string): Files => ({
    ...MANIFEST,
    "commands/mix.md": `---\ndescription: Mixes "it".\n---\n${body}\n`,
  });
  const files = command("Mix $0 with $1 for $150: $ARGUMENTS. Now: !`date`");

  test("arguments are spelled for each host", async () => {
    expect((await made("claude-code", files)).text("commands/mix.md")).toBe(files["commands/mix.md"]);
    expect((await made("opencode", files)).text("commands/mix.md")).toContain(
      "Mix $1 with $2 for $150: $ARGUMENTS. Now: !`date`",
    );
    const gemini = await made("gemini", files);
    expect(parseToml(gemini.text("commands/mix.toml")).prompt).toContain(
      "Mix <argument 1> with <argument 2> for $150: {{args}}. Now: !{date}",
    );
    expect(gemini.found).toEqual(["commands/mix.md:4 not-expressible"]);
    expect((await made("codex", files)).text("skills/mix/SKILL.md")).toContain(
      "$150: <arguments>. Now: (run `date` and use its output)",
    );
  });

  test("one without a description is described by its opening", async () => {
    const bare = {
      ...MANIFEST,
      "commands/mix.md": "# Mix\nFor $ARGUMENTS\n\n## Steps\n\nWeigh the clay. Add water.\n",
    };
    for (const host of ["claude-code", "cursor"] as const)
      expect((await made(host, bare)).header("commands/mix.md").description).toBe("Mix: Weigh the clay.");
  });

  test("text stays text", async () => {
    const code = "```sh\nawk '{print $1}' \\n \"\"\" '''\n```";
    expect(parseToml((await made("gemini", command(code))).text("commands/mix.toml"))).toEqual({
      description: 'Mixes "it".',
      prompt: code,
    });
    const { text, found } = await made("gemini", command("In Pug, !{html} is raw."));
    expect([text("commands/mix.toml").includes("!{"), found]).toEqual([false, ["commands/mix.md:4 changed"]]);
  });

  test("one that has a skill's name is renamed where the two would clash", async () => {
    const { paths, found } = await made("codex", { ...command("Mix."), "skills/mix/SKILL.md": skill("mix") });
    expect(paths).toEqual(expect.arrayContaining(["skills/mix/SKILL.md", "skills/mix-command/SKILL.md"]));
    expect(found).toEqual(["commands/mix.md:1 name-taken"]);
  });

  test("Gemini's own are read too", async () => {
    const own = {
      "gemini-extension.json": '{"name":"kiln","version":"1.0.0"}',
      "commands/pot/mix.toml": 'prompt = "Mix {{args}} at !{date} by @{a.md}"',
    };
    expect((await made("claude-code", own)).text("commands/pot/mix.md")).toContain("Mix $ARGUMENTS at !`date`");
    expect(parseToml((await made("gemini", own)).text("commands/pot/mix.toml")).prompt).toBe(
      "Mix {{args}} at !{date} by @{a.md}",
    );
  });
});

test("a rule keeps its globs, or says them", async () => {
  const files = {
    ...MANIFEST,
    ".claude/rules/logs.md": '---\npaths: ["logs/*.{md,txt}", "kiln/**"]\n---\nDate each entry.\n',
  };
  const globs = ["logs/*.{md,txt}", "kiln/**"];
  expect((await made("cursor", files)).header("rules/logs.mdc")).toEqual({ globs, alwaysApply: false });
  expect((await made("copilot", files)).header(".github/instructions/logs.instructions.md")).toEqual({
    applyTo: globs.join(),
  });
  expect((await made("opencode", files)).json("opencode.json").instructions).toEqual([".opencode/rules/*.md"]);
  const gemini = await made("gemini", files);
  expect(gemini.text("GEMINI.md")).toMatch(/`kiln\/\*\*`\n\nDate each entry/);
  expect(gemini.found).toEqual([".claude/rules/logs.md:2 loosened-restriction"]);
});

describe("hooks and servers", () => {
  const handler = { type: "command", command: `sh "${ROOT}/hooks/guard.sh"`, timeout: 5 };
  const hooks = { PreToolUse: [{ matcher: "Bash|Write", hooks: [handler] }], TeammateIdle: [{ hooks: [handler] }] };
  const mcpServers = {
    clay: { command: "node", args: [`${ROOT}/server/main.js`], env: { KEY: `\${KEY}` } },
    shop: { type: "http", url: "https://shop.example/mcp" },
  };
  const files = {
    ...MANIFEST,
    "hooks/hooks.json": JSON.stringify({ hooks }, undefined, "\t"),
    "hooks/guard.sh": "true\n",
    ".mcp.json": JSON.stringify({ mcpServers }),
    "server/main.js": "",
    "server/util.js": "",
  };

  test("hooks get each host's events, tools, units and folder", async () => {
    expect((await made("claude-code", files)).json("hooks/hooks.json")).toEqual({ hooks });
    const gemini = await made("gemini", files);
    expect(gemini.json("hooks/hooks.json").hooks).toEqual({
      BeforeTool: [
        {
          matcher: "run_shell_command|write_file",
          hooks: [{ type: "command", command: `sh "\${extensionPath}/hooks/guard.sh"`, timeout: 5000 }],
        },
      ],
    });
    expect(gemini.paths).toEqual(expect.arrayContaining(["hooks/guard.sh", "server/util.js"]));
    expect(gemini.found).toContain("hooks/hooks.json:15 not-expressible");
    expect((await made("cursor", files)).json("hooks/hooks.json")).toEqual({
      version: 1,
      hooks: {
        preToolUse: [{ matcher: "Shell|Write", command: `sh "\${CURSOR_PLUGIN_ROOT}/hooks/guard.sh"`, timeout: 5 }],
      },
    });
    expect((await made("opencode", files)).found).toEqual([
      "hooks/hooks.json:3 loosened-restriction",
      "hooks/hooks.json:15 not-expressible",
    ]);
  });

  test("hooks that were written for Gemini come back as they were", async () => {
    const written = (await made("gemini", files)).text("hooks/hooks.json");
    const again = { ...files, "hooks/hooks.json": written };
    expect((await made("gemini", again)).text("hooks/hooks.json")).toBe(written);
    expect((await made("claude-code", again)).json("hooks/hooks.json").hooks).toEqual({ PreToolUse: hooks.PreToolUse });
  });

  test("servers get each host's keys and variables", async () => {
    expect((await made("gemini", files)).json("gemini-extension.json").mcpServers.shop).toEqual({
      httpUrl: mcpServers.shop.url,
    });
    expect((await made("codex", files)).json(".mcp.json").mcpServers.clay).toEqual({
      cwd: ".",
      command: "node",
      args: ["./server/main.js"],
      env_vars: ["KEY"],
    });
    expect((await made("cursor", files)).json("mcp.json").mcpServers.clay.env).toEqual({ KEY: `\${env:KEY}` });
    expect((await made("opencode", files)).json("opencode.json").mcp.clay).toEqual({
      type: "local",
      command: ["node", ".opencode/server/main.js"],
      environment: { KEY: "{env:KEY}" },
    });
  });
});

test.each(["codex", "cursor", "opencode"])("%s is said not to fill in each variable with a default", async (host) => {
  const env = { MODE: `\${MODE:-ro}`, LEVEL: `\${LEVEL:-low}` };
  const files = { ...MANIFEST, ".mcp.json": JSON.stringify({ mcpServers: { clay: { command: "clay", env } } }) };
  expect((await made(host, files)).found).toEqual([".mcp.json:1 not-expressible", ".mcp.json:1 not-expressible"]);
});

test("zips pass the checks for claude.ai, whatever their sources held", async () => {
  const { bytes } = await made("claude-upload", {
    "skills/a/SKILL.md": `---\nname: Claude Helper\ndescription: Use for <pots>: ${"big ".repeat(300)}\nargument-hint: x\nversion: 2\n---\nGo.\n`,
    "skills/2048/SKILL.md":
      "---\nname: 2048\ndescription: Plays. Use when bored.\nallowed-tools: [Read]\nmetadata: {tags: [a], v: 1.0}\n---\nGo.\n",
    "skills/kiln/SKILL.md": "---\nname: 窑\n---\nFires the kiln.\n",
  });
  expect([...bytes.keys()]).toEqual(["2048.zip", "ai-helper.zip", "kiln.zip"]);
  const files = Object.assign({}, ...[...bytes.values()].map((zip) => unzipSync(zip)));
  const { diagnostics } = await check({ files, targets: ["claude-upload"] });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(parseYaml(Buffer.from(files["2048/SKILL.md"]).toString().split("---")[1]).name).toBe("2048");
});

test("a zip's dropped manifest and dead link are reported, with the host's name", async () => {
  const manifest = "skills/kiln/.claude-plugin/plugin.json";
  const files = {
    [manifest]: '{"name":"kiln"}',
    "skills/kiln/SKILL.md": skill("kiln", { body: "Read [the chart](references/chart.md).\n" }),
  };
  const { diagnostics, files: zips } = await packagesFor("claude-upload", await analyse({ files }));
  expect(Object.keys(unzipSync(zips.get("kiln.zip")?.content as Uint8Array))).not.toContain(
    "kiln/.claude-plugin/plugin.json",
  );
  expect(diagnostics).toMatchObject([
    { severity: "note", file: manifest, message: expect.stringMatching(/^claude.ai.*kiln.zip/) },
    { rule: "link/missing-file", message: expect.stringMatching(/claude.ai.*chart.md/) },
  ]);
});
