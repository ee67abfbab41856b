import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { addJsonProperty } from "../packages/cli/src/commands/init/add-json-property.ts";
import { TARGETS } from "../packages/model/src/hosts/targets.ts";
import { packedPackage, succeed } from "./support/package.ts";
import { type Files, readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { PROJECT_ROOT, run, skillpress, skillpressJson } from "./support/run.ts";

const WORKFLOW = ".github/workflows/skillpress.yml";
const DEPLOY = { "skills/deploy/SKILL.md": skill("deploy") };
const SLOW = { timeout: 300_000 };
const hasActionlint = (process.env.PATH ?? "")
  .split(delimiter)
  .some((folder) => ["actionlint", "actionlint.exe"].some((name) => existsSync(join(folder, name))));

function gitRepo(files: Files = {}, name = "repo") {
  const root = tempRepo(files, name);
  succeed("git", ["init", "--initial-branch", "main"], root);
  succeed("git", ["add", "."], root);
  return root;
}

function init(root, ...flags) {
  const { status, json } = skillpressJson(["init", root, ...flags]);
  expect(status, JSON.stringify(json)).toBe(0);
  return json;
}

const read = (root, path) => readFileSync(join(root, path), "utf8");
const codes = ({ warnings }) => warnings.map(({ code }) => code);
const isIgnored = (root, path) => run("git", ["check-ignore", "--no-index", path], { cwd: root }).status === 0;

describe("what it writes", () => {
  test("an empty repo gets a skill that audits green; a dry run and a second run write nothing", () => {
    const root = tempRepo({ "README.md": "# Skills\n" });
    const planned = init(root, "--dry-run");
    expect(Object.keys(readTree(root))).toEqual(["README.md"]);
    expect(init(root).files).toEqual(planned.files);
    expect(skillpressJson(["audit", root]).json.verdict).toBe("green");
    expect(skillpressJson(["check", root]).json.diagnostics).toEqual([]);
    const before = readTree(root);
    expect(skillpress(["init", root]).stdout).toContain("Nothing changed");
    expect(readTree(root)).toEqual(before);
  });

  test("--layout goes into a new configuration, and the next build has it", () => {
    const root = tempRepo(DEPLOY);
    init(root, "--layout", "packed");
    expect(skillpress(["build"], { cwd: root }).status).toBe(0);
    expect(JSON.parse(read(root, "dist/manifest.json"))).toMatchObject({ layout: "packed", version: "0.0.0" });
    expect(skillpress(["init", root, "--layout", "packed"]).stdout).toContain("Nothing changed");
  });

  test.each([
    [
      '\ufeff# Ours\r\nname: "@k" # why\r\n\r\n# end',
      '\ufeff# Ours\r\nname: "@k" # why\r\nlayout: packed\r\n\r\n# end',
    ],
    ['layout: "prime" # for now\nname: "@k"\n', 'layout: packed # for now\nname: "@k"\n'],
    ["exclude:\n  - a/\n  - b/", "exclude:\n  - a/\n  - b/\nlayout: packed"],
    ["description: |\n  Soups.\n", "description: |\n  Soups.\nlayout: packed\n"],
    ['{name: "@k"}\n', '{name: "@k", layout: packed}\n'],
    ["layout:\n", "layout: packed\n"],
    ["# Nothing yet", "# Nothing yet\nlayout: packed\n"],
  ])("--layout changes only its own key in %j", (before, after) => {
    const root = tempRepo({ ...DEPLOY, "skillpress.yml": before });
    init(root, "--layout", "packed");
    expect(read(root, "skillpress.yml")).toBe(after);
    init(root);
    expect(read(root, "skillpress.yml")).toBe(after);
  });

  test("--layout refuses a configuration that it cannot read, and writes nothing", () => {
    const files = { "skillpress.yaml": "name: [\n", ...DEPLOY };
    const root = tempRepo(files);
    expect(skillpressJson(["init", root, "--layout", "packed"]).json.error.code).toBe("config-not-editable");
    expect(readTree(root)).toEqual(files);
  });

  test("package.json keeps its BOM, line ends, tabs, order and scripts", () => {
    const file = (...lines) => `\ufeff${["{", '\t"files": ["a",  "b"],', ...lines, "}"].join("\r\n")}`;
    const root = tempRepo({ ...DEPLOY, "package.json": file('\t"scripts": {', '\t\t"build": "tsc"', "\t}") });
    expect(init(root).scripts).toEqual({ build: "skills:build", check: "check" });
    expect(read(root, "package.json")).toBe(
      file(
        '\t"scripts": {',
        '\t\t"build": "tsc",',
        '\t\t"skills:build": "skillpress build",',
        '\t\t"check": "skillpress check"',
        "\t},",
        '\t"devDependencies": {',
        `\t\t"skillpress": "^${JSON.parse(read(PROJECT_ROOT, "package.json")).version}"`,
        "\t}",
      ),
    );
    expect(read(root, WORKFLOW)).toContain("run: npm run skills:build\n");
    expect(init(root).files.filter(({ state }) => state !== "kept")).toEqual([]);
  });

  test("adding a property lays it out as JSON.stringify would", () => {
    const objects = fc.dictionary(fc.stringMatching(/^[a-z"\\ é]{1,4}$/), fc.jsonValue({ maxDepth: 2 }));
    const property = fc.property(objects, objects, fc.constantFrom("", "\t", "  ", "    "), (top, inner, indent) => {
      const text = (scripts) => JSON.stringify({ ...top, scripts }, null, indent);
      expect(addJsonProperty(text(inner), ["scripts"], "added", "x")).toBe(text({ ...inner, added: "x" }));
    });
    fc.assert(property, { seed: 8 });
  });

  test.each([
    ["the folder", {}],
    ["package.json", { "package.json": '{"name": "@org/kit"}' }],
    ["pack.yaml", { "pack.yaml": 'name: "@My_Kit"\n' }],
  ])("ids stay as they were when the name came from %s", (_, files) => {
    const root = tempRepo({ ...DEPLOY, ...files }, "Навыки 2.0");
    const ids = () => {
      skillpress(["build", root]);
      return JSON.parse(read(root, "dist/manifest.json")).atoms.map(({ id }) => id);
    };
    const before = ids();
    expect(codes(init(root))).toEqual([]);
    expect(ids()).toEqual(before);
  });

  test("it ignores outputs and packs, but not the lockfile or a skill named release", () => {
    const root = gitRepo({ ...DEPLOY, ".gitignore": "*.log" });
    init(root);
    const hidden = ["a.log", "dist/a", "release/a", "node_modules/a", ".primes/@kit/a"];
    const paths = [...hidden, ".primes/lock.yaml", "skills/release/SKILL.md"];
    expect(paths.filter((path) => isIgnored(root, path))).toEqual(hidden);
  });

  test("a tracked dist/ and a release/ of sources stay in sight", () => {
    const root = gitRepo({ "release/SKILL.md": skill("release"), "dist/app.js": "" });
    expect(codes(init(root))).toEqual(["output-not-ignored"]);
    expect(["dist/new.js", "release/new.md"].filter((path) => isIgnored(root, path))).toEqual([]);
    expect(read(root, WORKFLOW)).toContain("pack --target all --out skillpress-release");
  });

  test("an existing configuration and workflow are kept", () => {
    const files = { "skillpress.yml": "exclude: [old/]\n", [WORKFLOW]: "mine\n" };
    const root = tempRepo({ ...DEPLOY, ...files });
    expect(codes(init(root))).toEqual(["unnamed-pack"]);
    expect(readTree(root)).toMatchObject(files);
    expect(existsSync(join(root, "skillpress.yaml"))).toBe(false);
  });

  test("it says when the first run would be red, and its advice mends that", () => {
    const root = tempRepo({ "skills/deploy/SKILL.md": skill("Deploy_It") });
    const result = init(root);
    expect(codes(result)).toEqual(["check-fails"]);
    expect(result.next.map(({ command }) => command)).toContain("npm run check -- --update-baseline");
    skillpress(["check", "--update-baseline"], { cwd: root });
    expect(codes(init(root))).toEqual([]);
    expect(codes(init(tempRepo({ ...DEPLOY, "skillpress.yaml": "nmae: x\n" })))).toContain("build-fails");
  });

  test.each([
    [{ "package.json": '{\n  "a": 1,\n}' }, "invalid-package-json"],
    [{ "package.json": '{"scripts": []}' }, "invalid-package-json"],
    [{ ".github": "a file" }, "path-blocked"],
  ])("%j is refused before anything is written", (files, code) => {
    const root = tempRepo(files);
    expect(skillpressJson(["init", root])).toMatchObject({ status: 1, json: { error: { code } } });
    expect(readTree(root)).toEqual(files);
  });

  test("it writes nothing through a link out of the repo", () => {
    const [root, outside] = [tempRepo(DEPLOY), tempRepo()];
    symlinkSync(outside, join(root, ".github"), "junction");
    expect(skillpressJson(["init", root]).json.error.code).toBe("path-blocked");
    expect(readTree(outside)).toEqual({});
  });
});

describe("each variant of the workflow", () => {
  const config = { "skillpress.yaml": 'name: kit\nversion: 1.0.0\ndependencies: {"@pantry": ^1.0.0}\n' };
  const workspace = { "pnpm-lock.yaml": "", "pnpm-workspace.yaml": "packages: [tools/*]\n" };
  const variants: [string, Files, string, string][] = [
    ["no lockfile", {}, "", "npm install"],
    ["npm, with a version and packs", { "package-lock.json": "{}", ...config }, "", "npm ci"],
    ["an ignored lockfile", { "package-lock.json": "{}", ".gitignore": "*-lock.json\n" }, "", "npm install"],
    ["yarn 1", { "yarn.lock": "" }, "", "yarn install --frozen-lockfile"],
    ["later yarn", { "yarn.lock": "__metadata:\n" }, "", "yarn install --immutable"],
    ["bun", { "bun.lock": "", ...config }, "", "bun install --frozen-lockfile"],
    ["a pnpm workspace", { ...workspace, "tools/kit/README.md": "" }, "tools/kit", "pnpm install --frozen-lockfile"],
    ["a folder outside the workspace", { ...workspace, "it's $(a)/README.md": "" }, "it's $(a)", "npm install"],
  ];
  const workflows: string[] = [];

  beforeAll(() => {
    for (const [, files, folder] of variants) {
      const root = join(gitRepo(files), folder);
      workflows.push(join(root, init(root).files.find(({ path }) => path.includes(".github")).path));
    }
  }, SLOW.timeout);

  test.each(variants.map(([name, files, , install], index) => ({ name, files, install, index })))(
    "$name: $install",
    ({ files, install, index }) => {
      const { permissions, jobs } = parse(readFileSync(workflows[index], "utf8"));
      const commands = [...jobs.build.steps, ...jobs.release.steps].flatMap((step) => step.run ?? []);
      expect(commands).toContain(install);
      expect(jobs.build.steps[0].with).toMatchObject({ submodules: "recursive", lfs: true });
      expect(commands.join().includes("skillpress install --frozen")).toBe("skillpress.yaml" in files);
      expect(commands.join()).not.toMatch(/\$\{\{|\$\(a\)/);
      expect([permissions, jobs.build.permissions]).toEqual([{ contents: "read" }, undefined]);
    },
  );

  test.skipIf(!hasActionlint && !process.env.CI)("passes actionlint (which must be on PATH)", SLOW, () => {
    expect(succeed("actionlint", workflows, tempRepo())).toBe("");
  });
});

describe.skipIf(process.platform === "win32")("the workflow's own commands (which need bash)", () => {
  /** Knows no release unless GH_RELEASE is set. It keeps assets in DOWNLOADS, flat and renamed as GitHub would. */
  const GH = `#!/usr/bin/env bash
if [ "$2" = view ]; then
  case $GH_RELEASE in immutable) echo true;; mutable) echo false;; *) exit 1;; esac
  exit
fi
if [ "$GH_RELEASE" = immutable ]; then echo "HTTP 422"; exit 1; fi
for word in "\${@:4}"; do
  [[ $word == --* ]] || cp "$word" "$DOWNLOADS/$(basename "$word" | LC_ALL=C tr -c 'A-Za-z0-9._+\\n-' .)" || exit 1
done
echo "gh $*"
`;
  let tarball = "";
  let bin = "";

  beforeAll(() => {
    tarball = packedPackage();
    bin = tempRepo({ gh: GH });
    chmodSync(join(bin, "gh"), 0o755);
  }, SLOW.timeout);

  /** Runs the jobs as GitHub would, on a checkout of what `git add` takes. It stops at a step that fails. */
  function runWorkflow(repo, path, tag = "", more = {}) {
    const { jobs } = parse(read(repo, path));
    const holds = { "github.ref_type == 'tag'": tag !== "", "github.ref_type != 'tag'": tag === "" };
    const applies = (item) => item.if === undefined || (holds[item.if] ?? expect.unreachable(item.if));
    const artifacts = tempRepo();
    const npm = { npm_config_prefer_offline: "true", npm_config_audit: "false" };
    const env = { ...npm, ...more, PATH: bin + delimiter + process.env.PATH, GITHUB_REF_NAME: tag || "main" };
    let log = "";
    for (const job of Object.values(jobs).filter(applies)) {
      const workspace = tempRepo({}, "checkout");
      for (const step of job.steps.filter(applies)) {
        const action = step.uses?.split("@")[0];
        const sides = () => [join(workspace, step.with.path), join(artifacts, step.with.name)];
        if (action === "actions/checkout") {
          succeed("git", ["add", "."], repo);
          succeed("git", ["checkout-index", "--all", `--prefix=${workspace}/`], repo);
        } else if (action === "actions/upload-artifact") cpSync(...sides(), { recursive: true });
        else if (action === "actions/download-artifact") cpSync(...sides().reverse(), { recursive: true });
        else if (step.run) {
          const cwd = join(workspace, job.defaults?.run["working-directory"] ?? "");
          const result = run("bash", ["-eo", "pipefail", "-c", step.run], { cwd, env: { ...env, ...step.env } });
          log += result.stdout + result.stderr;
          if (result.status !== 0) return { failed: step.name, log, artifacts };
        }
      }
    }
    return { log, artifacts };
  }

  /** Our own tarball stands in for the published package. */
  function useTarball(root) {
    const text = read(root, "package.json").replace(/(?<="skillpress": ?)"[^"]+"/, JSON.stringify(`file:${tarball}`));
    writeFileSync(join(root, "package.json"), text);
  }

  test("a fresh repo builds on a push, and releases at the tag's version", SLOW, () => {
    const repo = gitRepo({}, "kitchen");
    init(repo);
    useTarball(repo);
    const push = runWorkflow(repo, WORKFLOW);
    expect(push.failed, push.log).toBeUndefined();
    expect(read(push.artifacts, "dist/_index.xml")).toContain("@kitchen/write-commit-message");
    expect(push.log).not.toContain("gh release");

    const hostZips = TARGETS.map((host) => `kitchen-0.2.0-rc.1-${host}.zip`);
    const DOWNLOADS = tempRepo();
    expect(runWorkflow(repo, WORKFLOW, "v0.2.0-rc.1", { DOWNLOADS }).log).toMatch(
      /gh release create v0\.2\.0-rc\.1 .* --verify-tag --generate-notes --prerelease\n/,
    );
    const assets = ["kitchen-0.2.0-rc.1.tar.gz", "pack.yaml", "write-commit-message.zip", ...hostZips];
    expect(readdirSync(DOWNLOADS).sort()).toEqual(["SHA256SUMS", ...assets].sort());
    expect(skillpressJson(["verify", DOWNLOADS, "--strict"]).status).toBe(0);
    if (process.platform === "linux") succeed("sha256sum", ["--check", "--strict", "SHA256SUMS"], DOWNLOADS);

    skillpress(["generate", "--target", "codex", "--out", "plugins"], { cwd: repo });
    expect(runWorkflow(repo, WORKFLOW).log).toContain("Up to date");
    writeFiles(repo, { "skills/new/SKILL.md": skill("new") });
    expect(runWorkflow(repo, WORKFLOW).failed).toMatch(/generated files/);
  });

  test("a release that is immutable is explained, and nothing is uploaded to it", () => {
    const repo = gitRepo({}, "kitchen");
    init(repo);
    const attach = parse(read(repo, WORKFLOW)).jobs.release.steps.at(-1).run;
    const env = { PATH: bin + delimiter + process.env.PATH, GITHUB_REF_NAME: "v1", GH_RELEASE: "immutable" };
    expect(run("bash", ["-ec", attach], { cwd: repo, env })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^::error::v1 is published and immutable/),
    });
  });

  test("in a subfolder, with a version and a build script of its own", SLOW, () => {
    const repo = gitRepo({
      "R&D kit/package.json": '{"name": "kit", "version": "1.2.0", "scripts": {"build": "exit 1"}}',
      "R&D kit/skills/deploy/SKILL.md": skill("deploy"),
      "R&D kit/skills/部署/SKILL.md": skill("部署"),
    });
    const root = join(repo, "R&D kit");
    const path = ".github/workflows/skillpress-r-d-kit.yml";
    init(root);
    useTarball(root);
    const DOWNLOADS = tempRepo();
    expect(runWorkflow(repo, path, "r-d-kit-v1.2.0", { GH_RELEASE: "mutable", DOWNLOADS }).log).toMatch(
      /gh release upload r-d-kit-v1\.2\.0 .*assets\/kit-1\.2\.0\.tar\.gz/,
    );
    expect(skillpressJson(["verify", DOWNLOADS, "--strict"]).status).toBe(0);
    expect(runWorkflow(repo, path, "r-d-kit-v1.3.0").failed).toBe("Compare the tag with the version");

    writeFiles(root, { "skills/deploy/SKILL.md": skill("Deploy_It") });
    const { failed, log } = runWorkflow(repo, path);
    expect(failed).toBe("Check");
    expect(log).toContain("::error file=R&D kit/skills/deploy/SKILL.md,line=2");
  });
});
