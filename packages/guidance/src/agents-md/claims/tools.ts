import { once, oncePerObject } from "@skillpress/model/collections";
import type { Inventory } from "./inventory.ts";
import type { Mention } from "./mentions.ts";

/** Tools that come with a language, and the files that show a repo to use them. */
const TOOLCHAINS: Record<string, RegExp> = {
  npm: /(?:^|\/)package\.json$/,
  pnpm: /(?:^|\/)pnpm-(?:lock|workspace)\.yaml$/,
  yarn: /(?:^|\/)(?:yarn\.lock|\.yarnrc(?:\.yml)?)$/,
  bun: /(?:^|\/)(?:bun\.lockb?|bunfig\.toml)$/,
  deno: /(?:^|\/)deno\.(?:jsonc?|lock)$/,
  tsc: /(?:^|\/)tsconfig[^/]*\.json$/,
  cargo: /(?:^|\/)Cargo\.toml$/,
  rustfmt: /\.rs$/,
  go: /\.go$|(?:^|\/)go\.(?:mod|work)$/,
  gofmt: /\.go$/,
  "golangci-lint": /(?:^|\/)\.golangci\./,
  mvn: /(?:^|\/)pom\.xml$/,
  gradle: /\.gradle(?:\.kts)?$/,
  bundle: /(?:^|\/)Gemfile$/,
  dotnet: /\.(?:[cf]sproj|slnx?)$/,
  cmake: /(?:^|\/)CMakeLists\.txt$/,
  bazel: /(?:^|\/)(?:WORKSPACE|[^/]+\.bazel)$/,
  pipenv: /(?:^|\/)Pipfile$/,
  nox: /(?:^|\/)noxfile\.py$/,
  pytest: /(?:^|\/)(?:conftest\.py|pytest\.ini|test_[^/]+\.py)$/,
};

/** Tools that a repo installs, or keeps a file for under the tool's own name. */
const INSTALLED = new Set(
  `biome black composer cypress eslint flake8 hatch isort jest lefthook lerna mocha mypy nx oxlint pdm playwright poetry
  pre-commit prettier pylint pyright rubocop ruff stylelint tox turbo uv vite vitest webpack`.split(/\s+/),
);

/** Alone in a code span, these are as likely to be something else. */
const ORDINARY_WORD = /^(?:go|black|bundle|hatch|turbo|composer|pre-commit)$/;
const LAUNCHER = /^(?:npx|bunx|(?:pnpm|yarn|npm|bundle) exec|(?:uv|poetry|pdm|pipenv) run|python3? -m|pnpm|yarn) /;

const usageIn = oncePerObject((inventory: Inventory) => once((tool: string) => isUsed(tool, inventory)));

/** The well-known tools in a command of which the repo shows no sign. Any other program may be on the machine. */
export function missingTools({ words }: Mention, inventory: Inventory): string[] {
  const command = words.join(" ");
  const isAboutTheMachine = words.some((word) => /^(?:-g|--global|--version|global|tool|dlx)$/.test(word));
  if (ORDINARY_WORD.test(command) || isAboutTheMachine || command.startsWith("go install")) return [];
  const tools = new Set([words[0] ?? "", command.replace(LAUNCHER, "").split(" ", 1)[0] ?? ""]);
  return [...tools].filter(
    (tool) => (INSTALLED.has(tool) || Object.hasOwn(TOOLCHAINS, tool)) && !usageIn(inventory)(tool),
  );
}

function isUsed(tool: string, inventory: Inventory): boolean {
  const sign = TOOLCHAINS[tool] ?? new RegExp(`(?:^|/)\\.?${tool}(?:rc|ignore)?(?:[.-][^/]*)?(?<!\\.md)$`);
  return inventory.paths.some((path) => sign.test(path)) || (!/^(?:go|bundle)$/.test(tool) && inventory.mentions(tool));
}
