import { join } from "node:path";
import { expect, test } from "vitest";
import { tempRepo } from "./support/repo.ts";
import { PROJECT_ROOT, run } from "./support/run.ts";

function check(project) {
  return run(process.execPath, [join(PROJECT_ROOT, "scripts/check-imports.js"), project]);
}

test("this project's imports run one way", () => {
  expect(check(PROJECT_ROOT)).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  ["model", 'import type { A } from "@skillpress/compiler/api";', "model may not import compiler"],
  ["runtime", 'await import("@skillpress/compiler/compile");', "runtime may not import compiler"],
  ["compiler", 'export * from "@skillpress/cli/main";', "compiler may not import cli"],
  ["runtime", 'import "../../compiler/src/api.ts";', "leaves the package"],
  ["model", 'import "satteri";', "may not reach a Markdown parser"],
  ["runtime", 'import "pretty-docs/render";', '"pretty-docs/render" brings micromark'],
  ["compiler", 'import "left-pad";', "left-pad is not a dependency"],
])("%s is refused %s", (owner, source, fault) => {
  const { status, stderr } = check(
    tempRepo({
      [`packages/${owner}/src/a.ts`]: `// import "@skillpress/cli/only-a-comment";\n${source}\n`,
      "node_modules/pretty-docs/package.json": '{"dependencies": {"micromark": "4"}}',
    }),
  );
  expect(status).toBe(1);
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining(fault)]);
  expect(stderr).toContain(`packages/${owner}/src/a.ts:2: `);
});

test("a new package must take its place in the table", () => {
  expect(check(tempRepo({ "packages/extra/src/a.ts": "" })).stderr).toContain("packages/extra: add it to the table");
});

test("files may share an import, but not import each other, even for a type or on demand", () => {
  const shared = {
    "packages/model/src/a.ts": 'import "./inner/b.ts";\nimport "./c.ts";\n',
    "packages/model/src/inner/b.ts": 'await import("../c.ts");\n',
  };
  expect(check(tempRepo({ ...shared, "packages/model/src/c.ts": "" }))).toMatchObject({ status: 0, stderr: "" });
  const { status, stderr } = check(
    tempRepo({ ...shared, "packages/model/src/c.ts": 'import type { A } from "./a.ts";' }),
  );
  expect(status).toBe(1);
  expect(stderr.replaceAll("packages/model/src/", "")).toContain("import cycle: a.ts -> inner/b.ts -> c.ts -> a.ts;");
});
