import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { corpusPath, describeCorpora, examplePath } from "./support/corpora.ts";
import { packedRepo, readZip } from "./support/release.ts";
import { readTree, skill, tempRepo } from "./support/repo.ts";
import { PROJECT_ROOT, skillpress, skillpressJson } from "./support/run.ts";

const CLIENT = join(PROJECT_ROOT, "node_modules/skills/bin/cli.mjs");

/** Serves a release on loopback, and has the real `skills` client install all of it. Returns the skills' folder. */
async function installFrom(release: string): Promise<string> {
  const server = createServer(({ url = "" }, response) => {
    readFile(join(release, url)).then(
      (content) => response.end(content),
      () => response.writeHead(404).end(),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const [cwd, HOME] = [tempRepo(), tempRepo()];
  const env = { PATH: process.env.PATH, HOME, USERPROFILE: HOME, DISABLE_TELEMETRY: "1", DO_NOT_TRACK: "1" };
  const site = `http://127.0.0.1:${server.address().port}`;
  const args = [CLIENT, "add", site, "--skill", "*", "--agent", "claude-code", "--copy", "--yes"];
  await promisify(execFile)(process.execPath, args, { cwd, env }).finally(() => server.close());
  return join(cwd, ".claude/skills");
}

async function expectEverySkillInstalled(root: string): Promise<void> {
  const cwd = tempRepo();
  expect(skillpress(["build", root, "--out", "dist"], { cwd }).status).toBe(0);
  const { skills } = skillpressJson(["pack"], { cwd }).json;
  const installed = await installFrom(join(cwd, "release"));
  expect(readdirSync(installed).sort()).toEqual(readdirSync(join(root, "skills")).sort());
  for (const { name, source, zip } of skills) {
    const files = readTree(join(installed, name));
    expect(Object.keys(files)).toEqual(expect.arrayContaining(Object.keys(readTree(dirname(join(root, source))))));
    const inZip = Object.entries(readZip(join(cwd, "release", zip)));
    expect(files).toEqual(Object.fromEntries(inZip.map(([path, text]) => [path.slice(name.length + 1), text])));
  }
}

const raw = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\n\n# Skill\n`;

describe("the skills client", () => {
  it("installs every skill of the plain example", () => expectEverySkillInstalled(examplePath("plain")));

  it("installs skills that it would drop as they were written", async () => {
    const [split, long] = [`${"d".repeat(90)}/${"é".repeat(40)}.txt`, `${"n".repeat(120)}.txt`];
    const { release, report } = packedRepo({
      "skills/2048/SKILL.md": raw("2048", "Plays it."),
      "skills/bom/SKILL.md": `\ufeff${skill("bom")}`,
      "skills/colon/SKILL.md": raw("colon", "Use when: deploying"),
      "skills/long/SKILL.md": skill("long"),
      [`skills/long/${long}`]: "long",
      "skills/lower/skill.md": skill("lower"),
      "skills/split/SKILL.md": skill("split"),
      [`skills/split/${split}`]: "split",
      "skills/wide/SKILL.md": Buffer.from(`\ufeff${skill("wide")}`, "utf16le"),
    });
    expect(report.diagnostics).toEqual([]);
    expect(readTree(await installFrom(release))).toEqual({
      "2048/SKILL.md": raw('"2048"', "Plays it."),
      "bom/SKILL.md": skill("bom"),
      "colon/SKILL.md": raw("colon", '"Use when: deploying"'),
      "long/SKILL.md": skill("long"),
      [`long/${long}`]: "long",
      "lower/SKILL.md": skill("lower"),
      "split/SKILL.md": skill("split"),
      [`split/${split}`]: "split",
      "wide/SKILL.md": skill("wide"),
    });
    const { skills } = JSON.parse(readFileSync(join(release, ".well-known/agent-skills/index.json"), "utf8"));
    expect(skills.map(({ url }) => url)).toEqual(expect.arrayContaining(["long.zip", "split.tar.gz"]));
  });

  it("installs all that the site lists, and each other skill is reported", async () => {
    const { release, report } = packedRepo({
      "a/lint/SKILL.md": raw("lint", "Lints Go."),
      "b/lint/SKILL.md": raw("lint", "Lints CSS."),
      "skills/angle/SKILL.md": raw("angle", "Ships to <env>."),
      "skills/emoji/SKILL.md": raw("emoji", "🚀".repeat(600)),
      "skills/escape/SKILL.md": raw("../Up", "Goes up."),
      "skills/keys/SKILL.md": skill("keys", { frontmatter: "version: 1.0.0" }),
      "skills/late/SKILL.md": `\n${skill("late")}`,
      "skills/many/SKILL.md": skill("many"),
      ...Object.fromEntries(Array.from({ length: 1000 }, (_, number) => [`skills/many/${number}.txt`, ""])),
      "skills/nameless/SKILL.md": "---\ndescription: Has none.\n---\n",
      "skills/部署/SKILL.md": skill("部署"),
    });
    const fate = (message) => [/not upload/.test(message) && "zip", /left out/.test(message) && "site"].filter(Boolean);
    expect(report.diagnostics.map(({ file, rule, message }) => `${dirname(file)} ${rule} ${fate(message)}`)).toEqual([
      "b/lint skill/duplicate-name site",
      "skills/angle host/angle-brackets zip",
      "skills/emoji skill/description-too-long site",
      "skills/escape skill/invalid-name zip,site",
      "skills/keys host/rejected-key zip",
      "skills/late frontmatter/not-first zip,site",
      "skills/many host/bundle-too-large site",
      "skills/many host/bundle-too-large zip",
      "skills/nameless skill/missing-name zip,site",
      "skills/部署 skill/invalid-name zip,site",
    ]);
    const listed = report.skills.filter(({ discovery }) => discovery).map(({ name }) => name);
    expect(listed).toEqual(["angle", "keys", "lint"]);
    expect(readdirSync(await installFrom(release)).sort()).toEqual(listed);
    expect(readdirSync(join(release, "skills"))).toHaveLength(10);
    const second = report.skills.find(({ source }) => source === "b/lint/SKILL.md");
    expect(readZip(join(release, second.zip))).toEqual({ "lint/SKILL.md": raw("lint", "Lints CSS.") });
  });
});

describeCorpora("the skills client, on a real repo", () => {
  it("installs every skill of superpowers", () => expectEverySkillInstalled(corpusPath("superpowers")));
});
