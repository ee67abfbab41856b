import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readManifest } from "@skillpress/model/formats/manifest";
import { survey } from "@skillpress/offline/survey/survey";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { builtCorpus, corpusPath, describeCorpora, examplePath } from "./support/corpora.ts";
import { type Files, skill, tempRepo } from "./support/repo.ts";
import { skillpress } from "./support/run.ts";

const built = new Map();
const manifestIn = (out) => readManifest(readFileSync(join(out, "manifest.json"), "utf8"));

function manifestOf(root) {
  if (!built.has(root)) {
    const out = join(tempRepo(), "dist");
    skillpress(["build", root, "--out", out, "--keep-going"]);
    built.set(root, manifestIn(out));
  }
  return built.get(root);
}

const CARDS = examplePath("cards");
const surveyed = (files: Files, root = CARDS) => survey(manifestOf(root), tempRepo(files));
const anchors = (files: Files, root = CARDS) => surveyed(files, root).nominations.map(({ anchor }) => anchor);
const packageJson = (...names) =>
  JSON.stringify({ devDependencies: Object.fromEntries(names.map((name) => [name, "1"])) }, null, 2);

describe("a JavaScript project", () => {
  it("gets the sections for its libraries and the APIs that it calls", () => {
    const { nominations } = surveyed({
      "package.json": packageJson("vitest", "msw"),
      "test/a.test.ts": "// vi.advanceTimersByTimeAsync(1)\nvi.setSystemTime(0);\n",
    });
    expect(nominations.map(({ anchor, evidence, signal }) => [anchor, evidence, signal])).toEqual([
      ["http-failures", "package.json:4", "msw"],
      ["http-intercept", "package.json:4", "msw"],
      ["time-fixed-date", "test/a.test.ts:2", "vi.setSystemTime"],
    ]);
    expect(nominations[0]?.file).toBe("integration-testing/references/http.md");
  });

  it("gets nothing for a library that every file lists", () => {
    expect(anchors({ "package.json": packageJson("vitest") })).toEqual([]);
  });

  it("is read across workspaces, but not in ignored or vendored folders", () => {
    const files = {
      ".gitignore": "scratch/\n",
      "scratch/package.json": packageJson("msw"),
      "node_modules/x/package.json": packageJson("msw"),
      "env/pyvenv.cfg": "",
      "env/lib/a.js": 'import "msw";',
      "packages/db/package.json": packageJson("@testcontainers/postgresql"),
      "packages/db/src/a.ts": '// import "msw";',
      "scripts/b.js": "",
    };
    expect(anchors(files)).toEqual(["database-container", "database-reset"]);
    expect(surveyed(files).regions).toEqual([
      { path: "packages/db", files: 1, languages: ["typescript"] },
      { path: "scripts", files: 1, languages: ["javascript"] },
    ]);
  });

  it("falls back on imports when package.json is malformed", () => {
    expect(anchors({ "package.json": "{", "a.js": 'const x = require("msw/node");' })).toContain("http-intercept");
  });
});

describe("dependency files", () => {
  const cases = [
    [
      "pyproject.toml",
      '[project]\ndependencies = ["a[x]>=1"]\n[dependency-groups]\ndev = ["b", {include-group = "c"}]',
    ],
    ["pyproject.toml", '[project.optional-dependencies]\nx = ["a ; os_name==\'nt\'", "b"]'],
    ["Pipfile", '[packages]\na = "*"\n[dev-packages]\nb = "*"'],
    ["requirements/dev.txt", "-r base.txt\na==1\n  # via -r dev.in\nb\nc==2\n  # via a\n"],
    ["Cargo.toml", '[dependencies]\na = "1"\nc = { path = "c" }\n[dev-dependencies.d]\npackage = "b"'],
    ["go.mod", "module m\ngo 1.22\nrequire a v1.0.0\nrequire (\n\tb v1.0.0\n\tc v1.0.0 // indirect\n)\n"],
  ];

  it.each(cases)("reads %s, with or without a BOM and CRLF", (path, text) => {
    expect(surveyed({ [path]: text }).signals).toEqual(["a", "b"]);
    expect(surveyed({ [path]: `\uFEFF${text.replaceAll("\n", "\r\n")}` }).signals).toEqual(["a", "b"]);
  });

  it("reads Poetry groups", () => {
    const text = '[tool.poetry.dependencies]\npython = "3"\na = "1"\n[tool.poetry.group.dev.dependencies]\nb = "1"';
    expect(surveyed({ "pyproject.toml": text }).signals).toEqual(["a", "b", "poetry"]);
  });

  it("nominates nothing for arbitrary text", () => {
    const paths = fc.constantFrom("package.json", "a.py", "a.rs", "a.go", "a.ts", ...cases.map(([path]) => path));
    fc.assert(
      fc.property(paths, fc.string({ unit: "binary" }), (path, text) => anchors({ [path]: text }).length === 0),
      { seed: 1, numRuns: 40 },
    );
  });

  it("refuses a project that is not a folder", () => {
    expect(() => survey(manifestOf(CARDS), join(tempRepo(), "gone"))).toThrow(/is not a folder/);
  });
});

it("nominates whole skills where there are no cards, for Go and Rust", () => {
  const names = ["gin-routing", "tokio-tasks", "python-tokio-bindings", "log-review", "axum-handlers"];
  const root = tempRepo(Object.fromEntries(names.map((name) => [`${name}/SKILL.md`, skill(name)])));
  const files = {
    "api/go.mod": "module m\n\nrequire github.com/gin-gonic/gin v1.10.0\n",
    "core/Cargo.toml": '[dependencies]\nlog = "0.4"\ntokio = "1"\n',
  };
  expect(surveyed(files, root).nominations.map(({ anchor, evidence }) => [anchor.split("/")[1], evidence])).toEqual([
    ["gin-routing", "api/go.mod:3"],
    ["tokio-tasks", "core/Cargo.toml:3"],
  ]);
});

describeCorpora("a pytest project against real cards", () => {
  const root = corpusPath("kalaverin-skills");
  beforeAll(() => void built.set(root, manifestIn(builtCorpus("kalaverin-skills"))));

  it("gets its own libraries and APIs, and not their alternatives", () => {
    const found = anchors(
      {
        "pyproject.toml":
          '[project]\ndependencies = ["httpx"]\n[dependency-groups]\ndev = ["pytest", "pytest-asyncio", "respx", "freezegun"]',
        "tests/test_client.py":
          '@pytest.mark.parametrize("code", ["EUR"])\nasync def test_fetch(code, monkeypatch, tmp_path):\n    monkeypatch.setenv("A", "b")\n',
      },
      root,
    );
    const wanted = ["asyncio-configuration", "time-control-freezegun", "parametrization-parametrize-basics"];
    expect(found).toEqual(expect.arrayContaining([...wanted, "mocking-monkeypatch", "temporary-files-tmp-path"]));
    const unwanted = /^(?:frameworks|postgres|database|xdist|faker|cli)-|mocker|control-(?:tick|traveller|decorator)/;
    expect(found.filter((anchor) => unwanted.test(anchor))).toEqual([]);
  });

  it("gets one of a file's alternatives, with the general sections", () => {
    const found = anchors({ "requirements.txt": "Flask==3.0\npytest\nfakeredis[lua]\n" }, root);
    const wanted = ["frameworks-flask", "database-mocking-fakeredis", "database-mocking-when-to-mock"];
    expect(found).toEqual(expect.arrayContaining(wanted));
    expect(found.filter((anchor) => /django|fastapi|mongomock|pglite/.test(anchor))).toEqual([]);
  });

  it("gives nothing to a namesake in another language", () => {
    expect(anchors({ "package.json": packageJson("redis", "faker") }, root)).toEqual([]);
  });
});
