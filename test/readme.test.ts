import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, delimiter, dirname, join, posix } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Command } from "commander";
import { slug } from "github-slugger";
import { beforeAll, describe, expect, test } from "vitest";
import { COMMAND_GROUPS } from "../packages/cli/src/commands/table.ts";
import { corpusPath, describeCorpora, examplePath } from "./support/corpora.ts";
import { DOCS, nodesOf, textOf } from "./support/manual.ts";
import { packedPackage, succeed } from "./support/package.ts";
import { tempRepo } from "./support/repo.ts";
import { BINARY, PROJECT_ROOT, skillpress } from "./support/run.ts";

const PAGES = ["README.md", "corpus-examples/README.md", ...DOCS];

const linksOf = (page) => nodesOf(page).flatMap((node) => ("url" in node ? node.url : []));
const linesOf = (nodes, ...languages) =>
  nodes.flatMap((node) => (node.type === "code" && languages.includes(node.lang) ? node.value.split("\n") : []));

function readmeSection(title) {
  const nodes = nodesOf("README.md");
  const start = nodes.findIndex((node) => node.type === "heading" && textOf(node) === title);
  const end = nodes.findIndex((node, index) => index > start && node.type === "heading");
  return nodes.slice(start, end);
}

describe.skipIf(process.platform === "win32")("the README's commands (which need a POSIX shell)", () => {
  const walkThrough = readmeSection("Your repo in two minutes");
  /** Stands in for the host, and keeps the server's command line. */
  const CLAUDE = `#!/bin/sh\n[ "$1 $2 $4" = "mcp add --" ] && shift 4 && printf '%s\\n' "$@" > ../server\n`;
  let clone = "";

  beforeAll(() => {
    clone = dirname(packedPackage());
  });

  /** Types each command in a copy of the repo, and then starts the server as a host would: from another folder. */
  async function follow(source) {
    // The package.json above must not draw the install to itself.
    const home = tempRepo({ "bin/claude": CLAUDE, "package.json": "{}" }, "my work");
    const repo = join(home, "skills");
    chmodSync(join(home, "bin/claude"), 0o755);
    cpSync(clone, join(home, "skillpress"), { recursive: true });
    cpSync(source, repo, { recursive: true, filter: (path) => path !== join(source, "dist") });
    succeed("git", ["init"], repo);
    const env = {
      PATH: join(home, "bin") + delimiter + process.env.PATH,
      npm_config_prefer_offline: "true",
      npm_config_audit: "false",
      // Or npm advises on approving the `prepare` script, in words that are not ours to check.
      npm_config_loglevel: "error",
      // If the install went astray, npx must not fetch another package of this name.
      npm_config_yes: "false",
    };
    const printed = linesOf(walkThrough, "sh").map((line) => succeed("sh", ["-c", `${line} 2>&1`], repo, env));

    const [command, ...args] = readFileSync(join(home, "server"), "utf8").trimEnd().split("\n");
    const client = new Client({ name: "test", version: "1.0.0" });
    await client.connect(new StdioClientTransport({ command, args, cwd: tempRepo(), stderr: "ignore" }));
    try {
      const { content } = await client.callTool({ name: "prime_resolve", arguments: { brief: "review a change" } });
      const hit = JSON.parse(content[0].text).hits.find(({ direct }) => direct);
      expect(readFileSync(hit.path, "utf8")).toMatch(/review/i);
    } finally {
      await client.close();
    }
    expect(existsSync(join(repo, "dist/report.html"))).toBe(true);
    expect(readdirSync(join(repo, "release/skills"))).toHaveLength(readdirSync(join(source, "skills")).length);
    expect(skillpress(["verify", "release"], { cwd: repo }).status).toBe(0);
    return printed.join("");
  }

  test("take the example to a search, an MCP connection and a release, with the output shown", async () => {
    const withoutFigures = (text) => text.replace(/ *\d[\d,.]*/g, " N");
    const printed = withoutFigures(await follow(examplePath("plain")));
    const shown = linesOf(walkThrough, "text");
    expect(shown).not.toEqual([]);
    for (const line of shown) expect(printed).toContain(withoutFigures(line));
    expect(printed).not.toContain("npm install");
  });

  test("take the example to a plugin that the host is asked to install", () => {
    const home = tempRepo({ "bin/claude": `#!/bin/sh\necho "$@" >> ../asked\n` });
    const repo = join(home, "skills");
    chmodSync(join(home, "bin/claude"), 0o755);
    cpSync(examplePath("plain"), repo, { recursive: true, filter: (path) => basename(path) !== "dist" });
    const env = { PATH: join(home, "bin") + delimiter + process.env.PATH, NODE: process.execPath, BINARY };
    const lines = linesOf(readmeSection("A plugin for every host"), "sh");
    expect(lines).toHaveLength(3);
    const printed = lines.map((line) =>
      succeed("sh", ["-c", line.replace("npx skillpress", '"$NODE" "$BINARY"')], repo, env),
    );

    const asked = /^plugin marketplace add (\S+)\nplugin install (\S+)\n$/.exec(
      readFileSync(join(home, "asked"), "utf8"),
    );
    const [, folder, name] = asked ?? [];
    const { plugins } = JSON.parse(readFileSync(join(repo, folder, ".claude-plugin/marketplace.json"), "utf8"));
    const { source } = plugins.find((plugin) => plugin.name === name);
    expect(readdirSync(join(repo, folder, source, "skills"))).toEqual(readdirSync(join(repo, "skills")));
    expect(printed[0]).toContain(name);
  });

  describeCorpora("on a real repo", () => {
    test("take superpowers the same way", async () => {
      expect(await follow(corpusPath("superpowers"))).toMatch(/^@superpowers\/\S+ .* score /m);
    });
  });
});

describe("the manual", () => {
  test("the README lists every page", () => {
    const listed = readmeSection("Docs").flatMap((node) => (node.type === "link" ? node.url : []));
    expect(DOCS.filter((page) => !listed.includes(page))).toEqual([]);
  });

  test("the architecture lists every package", () => {
    const cells = nodesOf("docs/architecture.md").flatMap((node) =>
      node.type === "tableRow" ? textOf(node.children[0]) : [],
    );
    expect(cells).toEqual(expect.arrayContaining(readdirSync(join(PROJECT_ROOT, "packages"))));
  });

  test("every relative link and anchor resolves", () => {
    const anchorsOf = (page) => nodesOf(page).flatMap((node) => (node.type === "heading" ? slug(textOf(node)) : []));
    const leadsNowhere = (page, url) => {
      const [path, anchor] = url.split("#");
      const target = path ? posix.join(posix.dirname(page), path) : page;
      return !existsSync(join(PROJECT_ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    };
    const broken = PAGES.flatMap((page) =>
      linksOf(page)
        .filter((url) => !/^[a-z]+:/.test(url) && leadsNowhere(page, url))
        .map((url) => `${page}: ${url}`),
    );
    expect(broken).toEqual([]);
  });

  test("every command and option in a code block exists", () => {
    const program = new Command();
    for (const { commands } of COMMAND_GROUPS) for (const define of commands) define(program);
    const exists = (words) => {
      let command = program;
      for (const word of words) {
        if (command?.commands.length) command = command.commands.find((each) => each.name() === word);
      }
      const known = ["--json", "--debug", "--help", ...(command?.options.map(({ long }) => long) ?? [])];
      return command && words.every((word) => !word.startsWith("--") || known.includes(word.split("=")[0]));
    };
    const calls = PAGES.flatMap((page) =>
      linesOf(nodesOf(page), "sh", "console", "yaml").flatMap((line) =>
        [...line.matchAll(/(?:(?<![\w/.-])skillpress|lib\/cli\.js"?) +([a-z][^|&;#)]*)/g)].map(([, call]) => ({
          page,
          call: call.trim(),
        })),
      ),
    );
    expect(calls.length).toBeGreaterThan(50);
    expect(calls.filter(({ call }) => !exists(call.split(/ +/)))).toEqual([]);
  });
});
