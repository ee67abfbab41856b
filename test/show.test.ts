import { cpSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Build } from "@skillpress/runtime/build";
import { show as showTargets } from "@skillpress/runtime/show";
import { beforeAll, describe, expect, test } from "vitest";
import { builtCorpus, describeCorpora } from "./support/corpora.ts";
import { skill, tempRepo, writeFiles } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const BODY =
  "# Deploy\n\nShip it.\n\n## Roll back\n\nNever guess.\n\n```sh\n# not a heading\n```\n\n## 部署\n\n先测试。\n";
const paragraphs = (topic, count) =>
  Array.from({ length: count }, (_, n) => `Step ${n} of ${topic} is to read the log and note what changed.\n\n`).join(
    "",
  );

let root = "";
const show = (...args) => skillpress(["show", ...args], { cwd: root });
const showJson = (...args) => skillpressJson(["show", ...args], { cwd: root });
const built = (path) => readFileSync(join(root, "dist", path), "utf8");

beforeAll(() => {
  root = tempRepo({
    "skills/deploy/SKILL.md": skill("deploy", { body: BODY }),
    "vendor/deploy/SKILL.md": skill("deploy", { body: BODY }),
    "skills/deploy/C#.md": "# Sharp\n\n## Build\n\nUse dotnet.\n",
    "vendor/deploy/C#.md": "# Sharp\n\n## Build\n\nUse dotnet.\n",
    "skills/wide/SKILL.md": Buffer.from(`\ufeff${skill("wide", { body: BODY }).replaceAll("\n", "\r\n")}`, "utf16le"),
    "skills/long/SKILL.md": skill("long", {
      body: `# Long\n\n## Small\n\n${paragraphs("small", 30)}## Huge\n\n${paragraphs("huge", 200)}`,
    }),
    "skills/cache/SKILL.md": skill("cache", { body: "# Cache\n\n## L2\n\nShared by cores.\n" }),
    "one/.claude-plugin/plugin.json": '{"name": "one"}',
    "one/skills/review/SKILL.md": skill("review", { body: "First.\n" }),
    "two/.claude-plugin/plugin.json": '{"name": "two"}',
    "two/skills/review/SKILL.md": skill("review", { body: "Second.\n" }),
  });
  expect(skillpress(["build", "--name", "@kit"], { cwd: root }).status).toBe(0);
});

describe("line ranges", () => {
  test.each(["@kit/deploy", "deploy", "skills/deploy/SKILL.md", "wide"])("%s takes lines of its source", (name) => {
    expect(show(`${name}#L18-L20`, "--level", "core").stdout).toBe("## 部署\n\n先测试。\n");
    expect(showJson(`${name}#L1`).json.results).toMatchObject([{ text: "---\n", source: { lines: [1, 1] } }]);
  });

  test("a heading of the same spelling wins", () => {
    expect(show("cache#L2").stdout).toBe("## L2\n\nShared by cores.\n");
    expect(show("cache#L2-L2").stdout).toBe("name: cache\n");
  });

  test.each([
    ["L18-L21", "it ends at line 20", "L18-L20"],
    ["L21", "it ends at line 20", "L1-L20"],
    ["L9-L3", "backwards", "L3-L9"],
    ["L0-L3", "no line 0", "L1"],
  ])("%s is refused by show and by resolve", (range, cause, fix) => {
    for (const command of ["show", "resolve"]) {
      const { error } = skillpressJson([command, `deploy#${range}`], { cwd: root }).json;
      expect(error).toMatchObject({
        code: "unknown-anchor",
        message: expect.stringContaining(cause),
        hint: expect.stringContaining(fix),
      });
    }
  });

  test("resolve loads the sections that hold the lines, as it does for an anchor", () => {
    const resolved = (target) => skillpressJson(["resolve", target], { cwd: root }).json.atoms.map(({ id }) => id);
    const [first] = showJson("long#small").json.results[0].source.lines;
    expect(resolved(`long#L${first + 2}-L${first + 4}`)).toEqual(resolved("long#small"));
    expect(resolved("deploy#L18")).toEqual(["@kit/deploy"]);
  });
});

describe("targets", () => {
  test.each(["summary", "core", "full"])("an id prints its %s projection", (level) => {
    const projection = built(`@kit/deploy/chunks/${level}.md`);
    expect(show("@kit/deploy", "--level", level).stdout.trimEnd()).toBe(projection.trimEnd());
  });

  test("every spelling of one skill prints it once", () => {
    const paths = ["skills/deploy/SKILL.md", "./skills/deploy/", "skills\\deploy\\skill.md", "vendor/deploy/SKILL.md"];
    expect(show("@kit/deploy", "deploy", "Deploy", ...paths).stdout).toBe(built("@kit/deploy/chunks/full.md"));
  });

  test.each(["skills/deploy/SKILL.md", "vendor/deploy/SKILL.md", "skills/wide/SKILL.md", "deploy"])(
    "a heading of %s that is no atom is sliced from the source",
    (file) => {
      expect(show(`${file}#roll-back`).stdout.trimEnd()).toBe(
        "## Roll back\n\nNever guess.\n\n```sh\n# not a heading\n```",
      );
    },
  );

  test("an anchor may be in any script, and percent-encoded", () => {
    const { results } = showJson("deploy#部署", `deploy#${encodeURIComponent("部署")}`).json;
    expect(results).toEqual([
      {
        level: "full",
        source: { path: "skills/deploy/SKILL.md", lines: [18, 20], anchor: "部署" },
        text: "## 部署\n\n先测试。\n",
      },
    ]);
  });

  test("a file's name may hold a #", () => {
    expect(show("skills/deploy/C#.md").stdout).toContain("# Sharp");
    expect(show("vendor/deploy/C#.md#build").stdout).toBe("## Build\n\nUse dotnet.\n");
  });

  test("an anchor that is an atom gives its projection", () => {
    const [result] = showJson("skills/long/SKILL.md#small", "--level", "core").json.results;
    expect(result).toMatchObject({ id: "@kit/long--small", text: built("@kit/long--small/chunks/core.md") });
  });

  test("a section that was cut into several atoms comes whole", () => {
    expect(show("long#huge").stdout).toContain(paragraphs("huge", 200).trimEnd());
  });

  test.each([
    ["@kit/deplyo", "unknown-target", '"@kit/deploy"'],
    ["@elsewhere/deploy", "unknown-target", '"@kit/deploy"'],
    ["deploy#rollback", "unknown-anchor", '"roll-back"'],
    ["deploy#constructor", "unknown-anchor", '"部署"'],
    ["deploy#not-a-heading", "unknown-anchor", '"roll-back"'],
    ["review", "ambiguous-target", '"@one/review" or "@two/review"'],
    ["../skills/deploy/SKILL.md", "unknown-target", '"skills/deploy/SKILL.md"'],
  ])("%s is refused, with a way on", (target, code, suggestion) => {
    const { status, json } = showJson("deploy", target);
    expect({ status, json }).toMatchObject({
      status: 1,
      json: { error: { code, hint: expect.stringContaining(suggestion) } },
    });
    expect(show("deploy", target).stdout).toBe("");
  });
});

describe("opening a build", () => {
  function movedBuild(files = {}) {
    const dir = tempRepo();
    cpSync(join(root, "dist"), dir, { recursive: true });
    writeFiles(dir, files);
    return dir;
  }
  const refusal = (dir) => showJson("deploy", "--dir", dir).json.error;

  test("it works away from its repo; --dir wins over PRIME_DIR", () => {
    const [dir, cwd] = [movedBuild(), tempRepo()];
    expect(skillpress(["show", "deploy#roll-back"], { cwd, env: { PRIME_DIR: dir } }).stdout).toContain("Never guess.");
    expect(skillpress(["show", "deploy", "--dir", dir], { cwd, env: { PRIME_DIR: cwd } }).status).toBe(0);
  });

  test("a missing build says how to make or name one", () => {
    expect(refusal("nowhere")).toMatchObject({ code: "no-build", hint: expect.stringContaining("skillpress build") });
    expect(refusal(".")).toMatchObject({ code: "no-build", hint: "Did you mean dist?" });
  });

  test.each([
    ["unfinished-build", { ".skillpress-journal": "" }],
    ["damaged-build", { "manifest.json": '{"format": 1, "atoms": [' }],
    ["damaged-build", { "manifest.json": '{"format": 1, "atoms": [null], "files": []}' }],
    ["newer-format", { "manifest.json": '{"format": 99}' }],
  ])("%s: %j", (code, files) => {
    expect(refusal(movedBuild(files))).toMatchObject({ code, hint: expect.any(String) });
  });

  test("neither a path in the manifest nor a link leads out of the folder", () => {
    const projection = "@kit/deploy/chunks/full.md";
    const byPath = movedBuild({
      "manifest.json": built("manifest.json").replace(projection, "../outside.md"),
      "../outside.md": "private",
    });
    expect(refusal(byPath).code).toBe("damaged-build");

    const byLink = movedBuild({ "../outside/full.md": "private" });
    rmSync(join(byLink, "@kit/deploy/chunks"), { recursive: true });
    symlinkSync(join(byLink, "../outside"), join(byLink, "@kit/deploy/chunks"), "junction");
    expect(refusal(byLink).code).toBe("damaged-build");
  });
});

describeCorpora("real corpora", () => {
  test.each(["kalaverin-skills", "skills-zh"])("every anchor of %s has text, and a card's is its atom", (corpus) => {
    const build = new Build(builtCorpus(corpus));
    const { atoms, files } = build.manifest;
    const anchors = files.flatMap(({ path, anchors }) => Object.keys(anchors).map((anchor) => `${path}#${anchor}`));
    expect(anchors.length).toBeGreaterThan(50);
    expect(showTargets(build, anchors, "full").filter(({ text }) => !text.trim())).toEqual([]);

    const cards = atoms.filter(({ cards, source }) => cards && source.anchor);
    const shown = showTargets(
      build,
      cards.map(({ source }) => `${source.path}#${source.anchor}`),
      "full",
    );
    expect(shown.map(({ id }) => id)).toEqual(cards.map(({ id }) => id));
  });
});
