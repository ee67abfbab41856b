import { formatEvidence } from "@skillpress/guidance/evidence/fit";
import { describe, expect, test } from "vitest";
import { factOf, gather, listOf, runsOf } from "./support/evidence.ts";
import { PROJECTS } from "./support/projects.ts";
import { tempRepo } from "./support/repo.ts";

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
