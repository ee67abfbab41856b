import { posix } from "node:path";
import { groupBy, uniqueBy } from "@skillpress/model/collections";
import type { Package } from "@skillpress/model/ecosystems/ecosystem";
import { type Fact, fact } from "./fact.ts";
import type { Repo } from "./repo.ts";

/** By role, each tool and the names of its configuration files, where it has any. */
const TOOLS: Record<string, Record<string, RegExp | null>> = {
  "format and lint": { biome: /^biome\.jsonc?$/, ruff: /^\.?ruff\.toml$/, ktlint: null },
  format: {
    prettier: /^(?:\.prettierrc|prettier\.config\.)/,
    dprint: /^\.?dprint\.jsonc?$/,
    rustfmt: /^\.?rustfmt\.toml$/,
    "clang-format": /^\.clang-format$/,
    editorconfig: /^\.editorconfig$/,
    black: null,
    isort: /^\.isort\.cfg$/,
    spotless: null,
  },
  lint: {
    eslint: /^(?:\.eslintrc|eslint\.config\.)/,
    oxlint: /^\.oxlintrc/,
    stylelint: /^(?:\.stylelintrc|stylelint\.config\.)/,
    markdownlint: /^\.markdownlint(?!ignore)/,
    flake8: /^\.flake8$/,
    pylint: /^\.?pylintrc$/,
    "golangci-lint": /^\.golangci\./,
    clippy: /^\.?clippy\.toml$/,
    "cargo-deny": /^deny\.toml$/,
    shellcheck: /^\.shellcheckrc$/,
    checkstyle: null,
    pmd: null,
    spotbugs: null,
    detekt: null,
  },
  typecheck: { typescript: /^tsconfig(?:\.base)?\.json$/, mypy: /^\.?mypy\.ini$/, pyright: /^pyrightconfig\.json$/ },
  test: {
    vitest: /^vitest\.(?:config|workspace)\./,
    jest: /^jest\.config\./,
    mocha: /^\.mocharc/,
    playwright: /^playwright\.config\./,
    cypress: /^cypress\.config\./,
    pytest: /^pytest\.ini$/,
    junit: null,
    testng: null,
    testify: null,
  },
  build: {
    turbo: /^turbo\.json$/,
    nx: /^nx\.json$/,
    vite: /^vite\.config\./,
    bazel: /^MODULE\.bazel$/,
    docker: /^Dockerfile$/,
  },
  commits: {
    "pre-commit": /^\.pre-commit-config\.yaml$/,
    lefthook: /^\.?lefthook\.ya?ml$/,
    commitlint: /^(?:\.commitlintrc|commitlint\.config\.)/,
    husky: null,
    changesets: null,
  },
  version: {
    node: /^\.(?:nvmrc|node-version)$/,
    python: /^\.python-version$/,
    rust: /^rust-toolchain/,
    mise: /^\.?mise\.toml$/,
  },
};

const ALL = Object.entries(TOOLS).flatMap(([role, tools]) =>
  Object.entries(tools).map(([tool, files]) => ({ tool, role, files })),
);

/** Formatters, linters and their like: one fact for each folder that configures or depends on any. */
export function toolFacts(repo: Repo, packages: readonly Package[]): Fact[] {
  const configured = [...repo.files].flatMap((path) => {
    const name = posix.basename(path);
    return ALL.filter(({ files }) => files?.test(name)).map(({ tool, role }) => ({ tool, for: role, see: path }));
  });
  const declared = packages.flatMap(({ manifest, dependencies, tools = [] }) => {
    const names = new Set([...tools, ...dependencies.map(toolOf)]);
    return ALL.filter(({ tool }) => names.has(tool)).map(({ tool, role }) => ({ tool, for: role, see: manifest }));
  });
  const found = groupBy([...configured, ...declared], ({ see }) => posix.dirname(see));
  const toolsOfRoot = new Set(found.get(".")?.map(({ tool }) => tool));
  const roles = Object.keys(TOOLS);
  return [...found].map(([folder, uses]) => {
    const value = uniqueBy(uses, ({ tool }) => tool)
      .filter(({ tool }) => folder === "." || !toolsOfRoot.has(tool))
      .sort((a, b) => roles.indexOf(a.for) - roles.indexOf(b.for));
    return fact(
      "tools",
      folder,
      "verified",
      value,
      value.slice(0, 2).map(({ see }) => see),
    );
  });
}

function toolOf(dependency: string): string {
  return (
    /(?:^@|\/|^)(biome|playwright|commitlint|changesets|junit|testify)(?:js)?\b/.exec(dependency)?.[1] ?? dependency
  );
}
