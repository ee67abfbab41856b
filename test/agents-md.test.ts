import { readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fillerSection, managed, provenance, scopeSection } from "@skillpress/guidance/agents-md/example-files";
import { SIGNATURE } from "@skillpress/guidance/agents-md/signature";
import { describe, expect, it } from "vitest";
import { committedRepo, git } from "./support/git.ts";
import { readTree, skill, tempRepo } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const START = "## Quick start\n\nRun `npm test`.";
const REPO = {
  "package.json": '{"scripts": {"test": "node --test"}}',
  "api/user.js": "",
  "skills/a/SKILL.md": skill("a"),
};
const INVENTED = "## Quick start\n\nRun `npm run lint` on `api/users.js`.";

function agentsMd(root: string, args: string[], input?: string) {
  return skillpressJson(["agents-md", ...args], { cwd: root, input });
}

function findings({ diagnostics }: { diagnostics: { severity: string; rule: string }[] }): string[] {
  return diagnostics.map(({ severity, rule }) => `${severity} ${rule.replace("agents-md/", "")}`);
}

describe("validate", () => {
  it("finds what `check` finds, and fails as it does", () => {
    const root = tempRepo({ ...REPO, "AGENTS.md": managed(`${INVENTED} See [it](gone.md).`) });
    const [validated, checked] = [agentsMd(root, ["validate"]), skillpressJson(["check", root])];
    expect(findings(validated.json)).toEqual(["error missing-script", "error missing-path", "error broken-link"]);
    expect(validated.json.diagnostics[1]).toMatchObject({ line: 3, column: 23, hint: 'Did you mean "api/user.js"?' });
    expect(checked.json.diagnostics).toEqual(validated.json.diagnostics);
    expect([validated.status, checked.status]).toEqual([1, 1]);
  });

  it("only advises on an unmanaged file, however strict the run", () => {
    const config = "check: {rules: {agents-md: error}}\n";
    const root = tempRepo({ ...REPO, "AGENTS.md": `${INVENTED} [A](gone.md)`, "skillpress.yaml": config });
    const advice = ["note missing-script", "note missing-path", "note broken-link"];
    const [validated, checked] = [
      agentsMd(root, ["validate", "--strict"]),
      skillpressJson(["check", root, "--strict"]),
    ];
    expect([validated.status, findings(validated.json)]).toEqual([0, ["note unmanaged", ...advice]]);
    expect([checked.status, findings(checked.json)]).toEqual([0, advice]);
  });

  it("only advises on a Free Region, and honours comments and the configuration", () => {
    const text =
      "## Quick start\n\n<!-- skillpress-disable-next-line agents-md/missing-path -->\n`a/b.js`\n\n`make it`";
    const root = tempRepo({
      "AGENTS.md": `${text}\n\n## Free Region\n\nSee \`c/d.js\`.\n\n${SIGNATURE}`,
      "skillpress.yaml": "check: {rules: {agents-md/missing-target: off}}\n",
    });
    expect(findings(agentsMd(root, ["validate"]).json)).toEqual(["note missing-path"]);
  });

  it("warns of a long root file, fails a long scoped one, and narrows to --scope", () => {
    const root = tempRepo({
      "AGENTS.md": managed(fillerSection(1600)),
      "api/AGENTS.md": managed(`${scopeSection()}\n\n${fillerSection(1600).replaceAll("short", "plain")}`),
    });
    expect(findings(agentsMd(root, ["validate"]).json)).toEqual(["warning too-long", "error scoped-too-long"]);
    expect(findings(agentsMd(root, ["validate", "--scope", "api"]).json)).toEqual(["error scoped-too-long"]);
    expect(agentsMd(root, ["validate", "--budget", "compact"]).json.error.code).toBe("insufficient-budget");
  });

  it("lets --signature override the configuration", () => {
    const root = tempRepo({ "AGENTS.md": "## Free Region\n", "agentskill.toml": "signature = false\n" });
    expect(agentsMd(root, ["validate"]).status).toBe(0);
    expect(findings(agentsMd(root, ["validate", "--signature", "on"]).json)).toEqual(["error missing-signature"]);
  });
});

it("drift lists broken claims and stale provenance, and nothing about form", () => {
  const files = { ...REPO, "AGENTS.md": managed(`${START}\n\n## Extra\n\n[More](AGENTS.reference.md)`) };
  expect(agentsMd(tempRepo({ ...files, "AGENTS.reference.md": provenance() }), ["drift"]).status).toBe(0);
  const root = tempRepo({ ...files, "package.json": "{}", "AGENTS.reference.md": provenance("Tool Version: 0.0.1") });
  const { status, json } = agentsMd(root, ["drift"]);
  expect([status, ...findings(json)]).toEqual([1, "error missing-script", "warning stale-provenance"]);
});

it("explain lists the files above a path, and each rule once with its owner", () => {
  const root = tempRepo({
    "AGENTS.md": managed("## Non-negotiables\n\n- Never log secrets.\n- Use tabs."),
    "api/AGENTS.md": `${scopeSection()}\n\n## Non-negotiables\n\n- Don't log secrets.\n- Never use tabs.\n\n## Free Region\n\nAsk first.\n`,
    "web/AGENTS.md": "Use pixels.\n",
  });
  const { json } = agentsMd(root, ["explain", "--scope", "api/new/user.js"]);
  expect(json.files).toMatchObject([
    { file: "AGENTS.md", parent: null },
    { file: "api/AGENTS.md", parent: "." },
  ]);
  expect(json.rules).toMatchObject([
    { text: "Never log secrets.", owner: "AGENTS.md", repeated_in: [{ file: "api/AGENTS.md", line: 9 }] },
    { text: "Use tabs.", owner: "AGENTS.md", conflicts_with: [{ file: "api/AGENTS.md", line: 10 }] },
    { text: "Never use tabs.", owner: "api/AGENTS.md", author: "model" },
    { text: "Ask first.", owner: "api/AGENTS.md", author: "maintainers" },
  ]);
  expect(skillpress(["agents-md", "explain", root, "--scope", "api"]).stdout).toContain("repeated in api/AGENTS.md:9");
});

it("explain keeps a list item whole", () => {
  const root = tempRepo({ "AGENTS.md": managed("## Non-negotiables\n\n- Keep cents. Round last.\n- Use tabs.") });
  expect(agentsMd(root, ["explain"]).json.rules).toMatchObject([
    { text: "Keep cents. Round last." },
    { text: "Use tabs." },
  ]);
});

it("drift follows renames, and does not take one short name for another", () => {
  const guide = managed("## Quick start\n\nRead `docs/cli.md`.");
  const root = committedRepo({ "AGENTS.md": guide, "docs/cli.md": "Commands.\n", "docs/api.md": "Calls.\n" });
  const hint = (): string => agentsMd(root, ["drift"]).json.diagnostics[0].hint;
  git(root, "mv", "docs/cli.md", "docs/commands.md");
  git(root, "commit", "-m", "Rename");
  git(root, "mv", "docs/commands.md", "docs/usage.md");
  expect(hint()).toBe('Did you mean "docs/usage.md"?');
  git(root, "rm", "-f", "docs/usage.md");
  expect(hint()).not.toContain("Did you mean");
});

describe("apply", () => {
  it("creates a valid file from standard input, and a scoped one from a file", () => {
    const root = tempRepo({ ...REPO, "draft.md": scopeSection() });
    expect(agentsMd(root, ["apply"], START).json).toMatchObject({ state: "created", diagnostics: [] });
    expect(agentsMd(root, ["apply", "--draft", "draft.md", "--scope", "api"]).json.file).toBe("api/AGENTS.md");
    expect(readTree(root)).toMatchObject({ "AGENTS.md": managed(START), "api/AGENTS.md": managed(scopeSection()) });
    expect(agentsMd(root, ["validate", "--strict"]).status).toBe(0);
    expect(agentsMd(root, ["apply"], START).json).toMatchObject({ state: "unchanged", written: false });
  });

  it.for([
    ["invalid-draft", INVENTED, []],
    ["empty-draft", "", []],
    ["insufficient-budget", fillerSection(1100), []],
    ["insufficient-budget", fillerSection(600), ["--budget", "compact"]],
    ["scope-not-found", START, ["--scope", "nowhere"]],
    ["path-outside-root", START, ["--scope", ".."]],
    ["path-not-found", START, ["--draft", "nothing.md"]],
  ] as const)("refuses with %s and writes nothing (%#)", ([code, draft, flags]) => {
    const files = { ...REPO, "AGENTS.md": managed() };
    const root = tempRepo(files);
    expect(agentsMd(root, ["apply", ...flags], draft).json.error.code).toBe(code);
    expect(readTree(root)).toEqual(files);
  });

  it("writes a long draft whole under a budget that allows it", () => {
    const root = tempRepo();
    agentsMd(root, ["apply", "--budget", "deep", "--signature", "off"], managed(fillerSection(1100)));
    expect(readTree(root)).toEqual({ "AGENTS.md": `${fillerSection(1100)}\n\n## Free Region\n` });
  });

  it("adopts an unmanaged file only when asked, and keeps its text", () => {
    const files = { ...REPO, "AGENTS.md": "Ours.\n", "AGENTS.md.bak": "Older.\n" };
    const root = tempRepo(files);
    expect(agentsMd(root, ["apply"], START).json.error.code).toBe("unmanaged-file");
    expect(agentsMd(root, ["apply", "--adopt", "--dry-run"], START).json.written).toBe(false);
    expect(readTree(root)).toEqual(files);
    expect(agentsMd(root, ["apply", "--adopt"], START).json.backup).toBe("AGENTS.md.bak2");
    expect(readTree(root)).toEqual({ ...files, "AGENTS.md": managed(START), "AGENTS.md.bak2": "Ours.\n" });
  });

  it.skipIf(process.platform === "win32")("writes through a symlink, even one that git ignores", () => {
    const region = "## Free Region\n\nOurs.\n";
    const root = tempRepo({ ...REPO, "CLAUDE.md": region, ".gitignore": "AGENTS.md\n" });
    symlinkSync("CLAUDE.md", join(root, "AGENTS.md"));
    agentsMd(root, ["apply"], START);
    expect(readTree(root)["CLAUDE.md"]).toBe(`${START}\n\n${region}\n${SIGNATURE}`);
  });
});

it("no command but apply writes", () => {
  const root = tempRepo({ ...REPO, "AGENTS.md": `${INVENTED}\n\n## Free Region`, "api/AGENTS.md": "Ours." });
  const snapshot = () => [
    readTree(root),
    [".", ...readdirSync(root, { recursive: true, encoding: "utf8" })].map((path) => [
      path,
      statSync(join(root, path)).mtimeMs,
    ]),
  ];
  const before = snapshot();
  const help = skillpress(["agents-md", "--help"]).stdout;
  const commands = [...help.matchAll(/^ {2}([a-z]+) \[options\]/gm)].flatMap(([, name = ""]) =>
    name === "apply" ? [] : name,
  );
  expect(commands).toEqual(expect.arrayContaining(["evidence", "scopes", "validate", "drift", "explain"]));
  for (const args of [...commands.map((name) => [name]), ["validate", "--signature", "off"]])
    expect(agentsMd(root, args).json.error).toBeUndefined();
  expect(snapshot()).toEqual(before);
});
