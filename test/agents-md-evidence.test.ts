import { existsSync, readdirSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BUDGET_NAMES, BUDGETS, type BudgetName } from "@skillpress/guidance/evidence/budgets";
import { gatherEvidence } from "@skillpress/guidance/evidence/evidence";
import { type Evidence, formatEvidence } from "@skillpress/guidance/evidence/fit";
import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test } from "vitest";
import { committedRepo, git, numbered, PROJECTS } from "./support/projects.ts";
import { type Files, tempRepo, writeFiles } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const gather = (root: string, scope?: string, budget?: BudgetName) =>
  gatherEvidence(root, { toolVersion: "1.0.0", scope, budget });
const factOf = ({ facts }: Evidence, id: string) => facts.find((fact) => fact.id === id);
const listOf = (evidence: Evidence, id: string) => (factOf(evidence, id)?.value ?? []) as Record<string, unknown>[];
const runsOf = (evidence: Evidence, id: string) => listOf(evidence, id).map(({ run }) => run);

/** Holds printed evidence to its ceiling, by the reference tokenizer, and each of its paths to the disk. */
function expectSound(root: string, text: string, budget: BudgetName): Evidence {
  expect(countTokens(text)).toBeLessThanOrEqual(BUDGETS[budget].input_tokens);
  const paths: string[] = [];
  const evidence: Evidence = JSON.parse(text, (key, value) => {
    if (value && ["path", "scope", "parent", "see", "in", "evidence"].includes(key)) paths.push(...[value].flat());
    return value;
  });
  expect(paths.filter((path) => !existsSync(join(root, path)))).toEqual([]);
  expect(evidence.facts.filter((fact) => fact.evidence.length === 0)).toEqual([]);
  expect(new Set(evidence.facts.map(({ id }) => id)).size).toBe(evidence.facts.length);
  expect(text).not.toContain(root);
  return evidence;
}

describe.each([
  ["javascript", "packages/core", "packages/api", "commands.package.json", "pnpm run test", "*.test.ts"],
  ["python", "libs/core", "libs/api", "commands.uv", "uv run pytest", "test_*.py"],
  ["go", "core", "api", "commands.go@api", "golangci-lint run", "*_test.go"],
  ["rust", "crates/core", "crates/api", "commands.cargo", "cargo test --workspace", "#[cfg(test)]"],
  ["maven", "core", "api", "commands.maven@api", "./mvnw -pl api -am test", "*Test.java"],
  ["gradle", "libs/core", "api", "commands.gradle@api", "../gradlew test", "*Test.java"],
] as const)("a %s monorepo", (name, core, api, commands, command, tests) => {
  const root = committedRepo(PROJECTS[name]);

  test("has its members, commands and tests described", () => {
    const evidence = expectSound(root, skillpress(["agents-md", "evidence", root]).stdout, "standard");
    const members = listOf(evidence, `workspace.${name}`);
    expect(members).toMatchObject([{ path: core }, { path: api, depends_on: [members[0]?.name] }]);
    expect(runsOf(evidence, commands)).toContain(command);
    expect(listOf(evidence, "tests")).toMatchObject([{ names: tests, files: 1 }]);
    expect(listOf(evidence, "representative")[0]).toMatchObject({ why: "entry point" });
    expect(factOf(evidence, "problems")).toBeUndefined();
    expect(evidence.repository).toMatchObject({ revision: git(root, "rev-parse", "HEAD"), dirty: false });
  });

  test("gives the same bytes in a clone", async () => {
    const clone = tempRepo({}, "elsewhere");
    git(clone, "clone", root, ".");
    expect(formatEvidence(await gather(clone))).toBe(formatEvidence(await gather(root)));
  });

  test("reads the same in UTF-16 with CRLF", async () => {
    const saved = Object.entries(PROJECTS[name]).map(([path, text]) => [
      path,
      Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    ]);
    const { facts } = await gather(tempRepo(Object.fromEntries(saved)));
    expect(facts).toEqual((await gather(tempRepo(PROJECTS[name]))).facts);
  });

  test("narrows to a member and what it inherits", async () => {
    const evidence = expectSound(root, formatEvidence(await gather(root, `./${core}/`, "compact")), "compact");
    expect(new Set(evidence.facts.map(({ scope }) => scope))).toEqual(new Set([core, "."]));
    expect(factOf(evidence, `workspace.${name}.used_by@${core}`)?.value).toEqual([api]);
  });
});

describe("commands", () => {
  test("come from scripts without their hooks, and from the workflows that gate a change", async () => {
    const evidence = await gather(tempRepo(PROJECTS.javascript));
    expect(runsOf(evidence, "commands.package.json")).toEqual(["pnpm run test", "pnpm run lint"]);
    expect(listOf(evidence, "commands.ci")).toEqual([
      { for: "test", run: "pnpm test --coverage", in: "packages/api" },
      { for: "setup", run: "pnpm install --frozen-lockfile" },
    ]);
    expect(listOf(evidence, "tools").map(({ tool }) => tool)).toEqual(["prettier", "eslint", "vitest"]);
    expect(factOf(evidence, "purpose")?.value).toBe("A storefront and its API, in one place.");
  });

  test("come from targets and recipes, not from variables or file rules", async () => {
    const evidence = await gather(tempRepo({ Makefile: PROJECTS.go.Makefile, justfile: PROJECTS.python.justfile }));
    expect(listOf(evidence, "commands.Makefile")).toEqual([
      { for: "test", run: "make test", does: "(after gen) $(GO) test ./api/..." },
      { for: "generate", run: "make gen", does: "go generate" },
    ]);
    expect(runsOf(evidence, "commands.justfile")).toEqual(["just typecheck"]);
  });

  test("come from GitLab, Taskfiles, Poetry and setup.py", async () => {
    const evidence = await gather(
      tempRepo({
        ".gitlab-ci.yml":
          "test:\n  script: [cd ./svc, pytest tests/test_deploy.py]\nlint:\n  script: [cd $DIR, cargo clippy --no-deps]\n",
        "Taskfile.yml": "tasks:\n  fmt: {cmds: [gofmt -w .]}\n  hidden: {internal: true}\n",
        "svc/pyproject.toml": '[tool.poetry.group.dev.dependencies]\npytest = "8"\n',
        "old/setup.py": `setup(install_requires=["uvicorn[standard]>=1,<2", 'click'])\n`,
      }),
    );
    expect(listOf(evidence, "commands.ci")).toEqual([
      { for: "test", run: "pytest tests/test_deploy.py", in: "svc" },
      { for: "lint", run: "cd $DIR && cargo clippy --no-deps" },
    ]);
    expect(runsOf(evidence, "commands.Taskfile.yml")).toEqual(["task fmt"]);
    expect(runsOf(evidence, "commands.poetry@svc")).toEqual(["poetry run pytest", "poetry install"]);
    expect(listOf(evidence, "dependencies.python@old")).toEqual(["uvicorn", "click"]);
  });

  test("of the docs are left out unless asked for", async () => {
    const root = tempRepo({ "docs/Makefile": "html:\n\tsphinx-build . out\n" });
    expect(factOf(await gather(root), "commands.Makefile@docs")).toBeUndefined();
    expect(runsOf(await gather(root, "docs"), "commands.Makefile@docs")).toEqual(["make html"]);
  });

  test.each([
    [{}, "npm", "inferred"],
    [{ "yarn.lock": "" }, "yarn", "verified"],
    [{ "bun.lock": "", "package-lock.json": "{}" }, "bun", "uncertain"],
    [{ "package.json": '{"packageManager": "pnpm@9.0.0"}', "yarn.lock": "" }, "pnpm", "verified"],
  ])("with %j use %s", async (files, value, confidence) => {
    const evidence = await gather(tempRepo({ "package.json": "{}", ...files }));
    expect(factOf(evidence, "manager.javascript")).toMatchObject({ value, confidence });
  });

  test.each([
    "API_TOKEN=hunter2 node a.js",
    "DB_PASSWORD='x hunter2' node a.js",
    "deploy --api-key hunter2",
    "deploy --password=hunter2",
    "psql postgres://app:hunter2@db.example.com/app",
    "curl -H 'Authorization: Bearer hunter2' example.com",
    "curl -H 'X-Api-Key: hunter2' example.com",
    "curl -u app:hunter2 example.com",
    "mysql -u root -phunter2",
    "npm config set //example.com/:_authToken hunter2",
    `upload ghp_hunter2${"A".repeat(20)}`,
  ])("hide the secret in %s", async (deploy) => {
    const files = {
      "package.json": JSON.stringify({ scripts: { deploy } }),
      Makefile: `up:\n\t${deploy}\n`,
      ".env": "A=hunter2",
    };
    const text = formatEvidence(await gather(tempRepo(files)));
    expect(text).toContain("[redacted]");
    expect(text).not.toContain("hunter2");
  });
});

test("ignored, vendored, generated and fixture files do not count", async () => {
  const evidence = await gather(
    tempRepo({
      "package.json": "{}",
      ".gitignore": "scratch/\n",
      ".gitattributes": "lib/** linguist-vendored\n",
      "src/commands/build/run.ts": "run();\n",
      "src/client.go": "// Code generated by protoc. DO NOT EDIT.\n",
      "test/fixtures/broken/package.json": "{",
      "env/pyvenv.cfg": "",
      ...Object.fromEntries(
        ["scratch", "vendor", "node_modules", "build", "lib", "env", "testdata"].map((folder) => [
          `${folder}/a.py`,
          "",
        ]),
      ),
    }),
  );
  expect(listOf(evidence, "languages")).toEqual([{ language: "TypeScript", files: 1 }]);
  expect(listOf(evidence, "layout.excluded")).toContainEqual({ path: "vendor", kind: "vendored" });
  expect(factOf(evidence, "problems")).toBeUndefined();
});

test("each malformed file is reported without its text, and the rest is still read", async () => {
  const broken = {
    "a/package.json": '{\n"token": hunter2}',
    "b/Cargo.toml": "[package]\ntoken = hunter2\n",
    "c/pom.xml": "<project>\n<a>hunter2</b></project>",
    "d/go.mod": "go 1.22\n",
    "e/pyproject.toml": "[project",
    ".github/workflows/ci.yml": "jobs:\n  a: [hunter2\n",
  };
  const evidence = await gather(tempRepo({ ...broken, "go.mod": "module shop\n" }));
  const problems = listOf(evidence, "problems");
  expect(problems.map(({ path }) => path).sort()).toEqual(Object.keys(broken).sort());
  expect(problems).toContainEqual({ path: "b/Cargo.toml", message: expect.stringContaining("line 2") });
  expect(formatEvidence(evidence)).not.toContain("hunter2");
  expect(runsOf(evidence, "commands.go")).toContain("go test ./...");
});

test.each([
  [{ "skillpress.yaml": "agents-md: {signature: false}\n" }, { source: "skillpress.yaml", signature: false }],
  [{}, { source: "default", signature: true }],
  [{ "agentskill.toml": "signature = false\n" }, { source: "agentskill.toml", signature: false }],
  [{ "agentskill.toml": "signature = \n" }, { source: "agentskill.toml", signature: null }],
])("the configuration of %j is %j", async (files, configuration) => {
  expect((await gather(tempRepo(files))).repository.configuration).toEqual(configuration);
});

describe("git", () => {
  test("history gives the commit style, and a shallow clone says how little it saw", async () => {
    const root = committedRepo({ "a.txt": "" }, ["feat(api): add a", "fix: b", "fix(api): c", "docs: d", "fix: e"]);
    expect(factOf(await gather(root), "commits")).toMatchObject({
      confidence: "strong",
      value: { style: "Conventional Commits", sampled: 5, types: ["fix", "docs", "feat"], scopes: ["api"] },
    });
    const clone = tempRepo();
    git(clone, "clone", "--depth=1", pathToFileURL(root).href, ".");
    expect(factOf(await gather(clone), "commits")).toMatchObject({ confidence: "uncertain", value: { shallow: true } });
  });

  test("may be absent, or have no commit yet", async () => {
    const root = tempRepo({ "a.py": "" });
    expect((await gather(root)).repository).toMatchObject({ revision: null, dirty: null });
    git(root, "init");
    expect((await gather(root)).repository).toMatchObject({ revision: null, dirty: true });
  });
});

test("neither command writes, or runs anything of the repo", () => {
  const root = committedRepo({
    Makefile: "X := $(shell touch ran)\ntest:\n\ttrue\n",
    ".gitattributes": "* filter=mark\n",
    "a.txt": "a",
  });
  git(root, "config", "filter.mark.clean", "touch ran; cat");
  git(root, "config", "core.fsmonitor", "touch ran");
  utimesSync(join(root, "Makefile"), 1, 1);
  writeFiles(root, { "a.txt": "b" });
  const state = () =>
    readdirSync(root, { recursive: true, encoding: "utf8" }).map((path) => [path, statSync(join(root, path)).mtimeMs]);
  const before = state();
  expect(skillpressJson(["agents-md", "evidence", root]).json.repository.dirty).toBe(true);
  expect(skillpress(["agents-md", "scopes", root]).status).toBe(0);
  expect(state()).toEqual(before);
});

test("a monorepo of 500 packages fits each budget, keeps the root's facts and says what went", () => {
  const files: Files = {
    "package.json": JSON.stringify({ workspaces: ["packages/*"], scripts: { test: "turbo test" } }),
  };
  for (let index = 0; index < 500; index++) {
    const manifest = {
      name: `p${index}`,
      scripts: { test: "vitest", build: "tsc" },
      dependencies: { p499: "*", zod: "3" },
    };
    files[`packages/p${index}/package.json`] = JSON.stringify(manifest);
    files[`packages/p${index}/AGENTS.md`] = "";
    files[`packages/p${index}/src/index.ts`] = "";
  }
  const root = tempRepo(files);
  const totals = BUDGET_NAMES.map((budget) => {
    const { stdout } = skillpress(["agents-md", "evidence", root, "--budget", budget, "--json"]);
    const evidence = expectSound(root, stdout, budget);
    expect(countTokens(stdout)).toBeGreaterThan(0.9 * BUDGETS[budget].input_tokens);
    expect(runsOf(evidence, "commands.package.json")).toEqual(["npm run test"]);
    const members = listOf(evidence, "workspace.javascript");
    expect(members[0]).toMatchObject({ name: "p499" });
    expect(members.length + Number(factOf(evidence, "workspace.javascript")?.more)).toBe(500);
    expect(evidence.scopes.map(({ path }) => path)).toContain("packages/p499");
    expect(evidence.scopes.length + Number(evidence.budget.omitted?.scopes)).toBe(501);
    return evidence.facts.length + Number(evidence.budget.omitted?.facts);
  });
  expect(new Set(totals).size).toBe(1);
});

test("low-confidence detail goes first", async () => {
  const root = tempRepo(
    numbered(25, (index) => `p${index}/package.json`, '{"name": "p", "scripts": {"test": "jest"}}'),
  );
  const { budget, facts } = await gather(root, ".", "compact");
  expect(Object.keys(budget.omitted?.by_confidence ?? {})).toEqual(["inferred"]);
  expect(facts.filter(({ id }) => id.startsWith("commands.package.json@"))).toHaveLength(25);
});

test("any repo's evidence fits, names real paths and ignores the order that files were made in", async () => {
  const words = fc.string({ unit: "grapheme", maxLength: 200, size: "max" });
  const folder = fc.array(fc.constantFrom("a", "b c", "文档", "src", "tests", "vendor", "é[1]"), { maxLength: 3 });
  const manifest = fc.record({
    name: words,
    description: fc.jsonValue(),
    workspaces: fc.array(fc.oneof(words, fc.constant("**"))),
    scripts: fc.dictionary(words, words),
  });
  const file = fc.oneof(
    fc.constantFrom(...Object.values(PROJECTS).flatMap((files) => Object.entries(files))),
    fc.tuple(
      fc.constant("package.json"),
      manifest.map((each) => JSON.stringify(each)),
    ),
    fc.tuple(fc.constantFrom("Cargo.toml", "Makefile", "pom.xml", "README.md", "AGENTS.md", "go.work"), words),
  );
  const repos = fc.array(fc.tuple(folder, file), { maxLength: 40, size: "max" });
  await fc.assert(
    fc.asyncProperty(repos, fc.constantFrom(...BUDGET_NAMES), async (entries, budget) => {
      const files = Object.fromEntries(entries.map(([parts, [path, text]]) => [[...parts, path].join("/"), text]));
      const root = tempRepo(files);
      const text = formatEvidence(await gather(root, ".", budget));
      expectSound(root, text, budget);
      const reversed = tempRepo(Object.fromEntries(Object.entries(files).reverse()));
      expect(formatEvidence(await gather(reversed, ".", budget))).toBe(text);
    }),
    { seed: 7, numRuns: 25 },
  );
});

test.each([
  ["packages/apo", 'Did you mean "packages/api"?'],
  ["..", "from the root"],
  ["package.json", "from the root"],
])("--scope %s is refused", (scope, hint) => {
  const { status, json } = skillpressJson(["agents-md", "evidence", tempRepo(PROJECTS.javascript), "--scope", scope]);
  expect(status).toBe(2);
  expect(json.error).toMatchObject({ code: "scope-not-found", hint: expect.stringContaining(hint) });
});

test("scopes lists the files that exist and the folders that merit one", () => {
  const root = tempRepo({
    ...PROJECTS.javascript,
    "CLAUDE.md": "",
    "packages/AGENTS.md": "",
    "vendor/x/AGENTS.md": "",
    "tools/sync/go.mod": "module sync\n",
    ...numbered(3, (index) => `tools/sync/${index}.go`),
  });
  symlinkSync("CLAUDE.md", join(root, "AGENTS.md"));
  expect(skillpressJson(["agents-md", "scopes", root]).json.scopes).toEqual([
    { path: ".", parent: null, exists: true, reason: "has an AGENTS.md" },
    { path: "packages", parent: ".", exists: true, reason: "has an AGENTS.md" },
    { path: "packages/api", parent: "packages", exists: false, reason: "a workspace member with 12 source files" },
    { path: "tools/sync", parent: ".", exists: false, reason: "a separate go project with 3 source files" },
  ]);
  expect(skillpress(["agents-md", "scopes", root]).stdout).toMatch(
    /^suggested +packages\/api .*\(parent: packages\)$/m,
  );
});

test("a CI script counts as CI, and a long purpose ends on a whole word", async () => {
  const script = '#!/bin/sh\nset -e\ncd "$(dirname "$0")/.."\nnpm test\n';
  const evidence = await gather(
    tempRepo({ ".ci/run": script, "README.md": "Invoicing service. ".repeat(40).slice(3) }),
  );
  expect(listOf(evidence, "commands.ci")).toEqual([
    { for: "test", run: "npm test" },
    { for: "check", run: "./.ci/run" },
  ]);
  expect(factOf(evidence, "purpose")?.value).toMatch(/ (?:Invoicing|service\.)…$/);
});
