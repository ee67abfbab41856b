import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { type Files, readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { type Json, skillpress, skillpressJson } from "./support/run.ts";
import { startWatch } from "./support/watch.ts";

const SKILL = "skills/deploy/SKILL.md";
const config = (product: string): string =>
  `name: k\ntemplates:\n  files: [skills/]\n  partials: partials\n  suffix: .src\n  variables: {product: ${product}}\n  hosts:\n    codex: {product: Codex}\n`;
const REPO = {
  "skillpress.yaml": config("Kitchen"),
  "partials/care.md": "Mind {{ product }}.\n",
  [SKILL]: skill("deploy", { body: '# Deploy\n\n{% render "care" %}\n' }),
};

const read = (root: string, path: string): string => readFileSync(join(root, path), "utf8");
const places = ({ diagnostics }: Json): string[] =>
  diagnostics.map(({ file, line, rule }: Json) => `${file}:${line} ${rule}`);

function generated(root: string, ...args: string[]): void {
  const { status, stdout, stderr } = skillpress(["generate", root, ...args]);
  expect(status, stdout + stderr).toBe(0);
}

describe("templates in a build", () => {
  it("follows a partial and a variable, through the cache", () => {
    const root = tempRepo(REPO);
    const build = (edits: Files): string => {
      writeFiles(root, edits);
      expect(skillpress(["build", root]).status).toBe(0);
      return read(root, `dist/sources/${SKILL}`);
    };
    expect([build({}), build({})]).toEqual(Array(2).fill(expect.stringContaining("Mind Kitchen.")));
    expect(build({ "partials/care.md": "Love {{ product }}.\n" })).toContain("Love Kitchen.");
    expect(build({ "skillpress.yaml": config("Pantry") })).toContain("Love Pantry.");
    const clean = tempRepo();
    skillpress(["build", root, "--no-cache", "--out", clean]);
    expect(readTree(join(root, "dist"))).toEqual(readTree(clean));
  });

  it("follows them under --watch", async () => {
    const root = tempRepo(REPO);
    const session = startWatch(root, ["--json"]);
    await session.until();
    writeFiles(root, { "partials/care.md": "Love {{ product }}.\n" });
    await session.until(() => read(root, `dist/sources/${SKILL}`).includes("Love Kitchen."));
    writeFiles(root, { "skillpress.yaml": config("Pantry") });
    await session.until(() => read(root, `dist/sources/${SKILL}`).includes("Love Pantry."));
    expect((await session.stop()).stderr).not.toContain("error");
  });

  it("takes helpers from a plugin", () => {
    const root = tempRepo({
      ...REPO,
      "skillpress.yaml": `${config("Kitchen")}plugins: [./loud.mjs]\n`,
      "loud.mjs": 'export default { name: "loud", helpers: { shout: (text) => text.toUpperCase() } };\n',
      "partials/care.md": "{{ product | shout }}\n",
    });
    expect(skillpress(["build", root, "--plugins"]).status).toBe(0);
    expect(read(root, `dist/sources/${SKILL}`)).toContain("KITCHEN");
  });

  it("has check report and fix the template, not what it gives", () => {
    const template = "agents/tester.src.md";
    const text = (key: string): string =>
      `---\nname: tester\n{% host codex %}\nmodel: small\n{% endhost %}\ndescription: Tests {{ product }}.\n${key}: Read\n---\n{% render "care" %}\n`;
    const root = tempRepo({
      ...REPO,
      "skillpress.yaml": config("Kitchen").replace("skills/", "skills/, agents/"),
      [template]: text("allowedTools"),
    });
    expect(places(skillpressJson(["check", join(root, template)]).json)).toContain(
      `${template}:7 agent/wrong-tools-key`,
    );
    skillpress(["check", root, "--fix"]);
    expect(read(root, template)).toBe(text("tools"));
  });
});

describe("outputs", () => {
  const README =
    "\ufeff# Ours\r\n```\r\n<!-- BEGIN skills -->\r\n```\r\n<!-- BEGIN skills -->\r\nOld.\r\n<!-- END skills -->\r\nMore.";
  const withOutputs = (outputs: string, files: Files = {}): string =>
    tempRepo({
      ...REPO,
      "skillpress.yaml": `${config("Kitchen")}outputs:\n  ${outputs}\n`,
      "partials/index.md": '{{ atoms | where: "role", "skill" | list: "kind" }}\n',
      "README.md": README,
      ...files,
    });

  it("writes a file, a region and a folder, and then has nothing to do", () => {
    const root = withOutputs(
      "docs/llms.txt: partials/index.md\n  README.md#skills: partials/index.md\n  .agents/skills/: {template: skills/, host: codex}",
    );
    expect(skillpress(["generate", root, "--check"]).status).toBe(1);
    generated(root);
    const [, kind] =
      /^- \[deploy\]\(\.\.\/skills\/deploy\/SKILL\.md\): (\w+)\n$/.exec(read(root, "docs/llms.txt")) ?? [];
    expect(read(root, "README.md")).toBe(README.replace("Old.", `- [deploy](${SKILL}): ${kind}`));
    expect(read(root, `.agents/${SKILL}`)).toContain("Mind Codex.");
    writeFiles(root, { "README.md": `${read(root, "README.md")} By hand.` });
    generated(root, "--check");
    expect(skillpressJson(["build", root]).json.summary.roles.skill).toBe(1);

    writeFiles(root, { "README.md": README });
    expect(skillpress(["generate", root]).stderr).toContain("README.md");
    expect(read(root, "README.md")).toBe(README);
  });

  it("still compiles a template whose result is committed beside it", () => {
    const root = withOutputs("skills/mix/SKILL.md: skills/mix/SKILL.src.md", {
      "skills/mix/SKILL.src.md": skill("mix", { body: "{{ product }}\n" }),
    });
    generated(root);
    generated(root, "--check");
    expect(read(root, "skills/mix/SKILL.md")).toBe(skill("mix", { body: "Kitchen\n" }));
    expect(skillpressJson(["build", root]).json.summary.roles.skill).toBe(2);
  });

  it.each([
    ["README.md#other: partials/index.md", {}, "README.md:1 template/invalid"],
    ["README.md#a: partials/index.md", { "README.md": "\n<!-- BEGIN a -->\nMine.\n" }, "README.md:2 template/invalid"],
    [
      "README.md#skills: partials/index.md",
      { "partials/index.md": "<!-- END skills -->" },
      "README.md:5 template/invalid",
    ],
    ["a.md: partials/index.md", { "partials/index.md": "\n{{ atom }}" }, "partials/index.md:2 template/unknown-name"],
    ["a.md: partials/gone.md", {}, "skillpress.yaml:10 input/invalid-config"],
    ["../a.md: partials/index.md", {}, "skillpress.yaml:10 input/invalid-config"],
    ["skills/: skills/deploy/", {}, "skillpress.yaml:10 input/invalid-config"],
  ])("refuses %s, and writes nothing", (output, files, place) => {
    const root = withOutputs(output, files);
    const before = readTree(root);
    expect(places(skillpressJson(["generate", root]).json)).toEqual([place]);
    expect(readTree(root)).toEqual(before);
  });
});

describe("one version", () => {
  const manifests = (version: string): Record<string, string> => ({
    "package.json": `\ufeff{\r\n\t"name": "k",\r\n\t"version"  :"${version}",\r\n\t"dependencies": {"version": "1.0.0"}\r\n}`,
    ".claude-plugin/marketplace.json": `{"name":"k","metadata":{"version":"${version}"},"plugins":[{"name":"a","source":"./a","version":"${version}"},{"name":"b","source":{"source":"github","repo":"o/b"},"version":"1.0.0"}]}\n`,
    "a/.codex-plugin/plugin.json": `{ "name": "a", "description": "\\/ \\u00e9", "version": "${version}" }\n`,
    "a/.claude-plugin/plugin.json": '{ "name": "a" }\n',
    "tools/package.json": '{ "version": "1.0.0" }\n',
  });

  it("changes only that value, in each manifest that has one", () => {
    const root = tempRepo({
      ...manifests("1.0.0"),
      [SKILL]: skill("deploy"),
      "skillpress.yaml": "version: 2.0.0-rc.1\nsync-version: true\n",
    });
    generated(root);
    generated(root, "--check");
    expect(readTree(root)).toMatchObject(manifests("2.0.0-rc.1"));
    writeFiles(root, { "skillpress.yaml": "version: 2.0.0\nsync-version: true\n" });
    generated(root);
    expect(readTree(root)).toMatchObject(manifests("2.0.0"));
  });

  it("writes to the frontmatter that is listed, as text", () => {
    const text = (version: string): string =>
      skill("deploy", { frontmatter: `metadata:\n  version: ${version} # ours\n`, body: "version: 1.0.0\n" });
    const root = tempRepo({ [SKILL]: text("1.0.0"), "skillpress.yaml": "version: 1.10\nsync-version: [SKILL.md]\n" });
    generated(root);
    expect(read(root, SKILL)).toBe(text('"1.10"'));
  });

  it("needs a version, and manifests that can be read", () => {
    const faults = (files: Files): string[] =>
      places(skillpressJson(["generate", tempRepo({ [SKILL]: skill("deploy"), ...files })]).json);
    expect(faults({ "skillpress.yaml": "sync-version: true\n" })).toEqual(["skillpress.yaml:1 input/invalid-config"]);
    expect(
      faults({ "skillpress.yaml": "version: 2.0.0\nsync-version: true\n", "package.json": '{"version": "1' }),
    ).toEqual(["package.json:1 input/unreadable-manifest"]);
  });
});
