import type { Ecosystem } from "./ecosystem.ts";
import { go } from "./go.ts";
import { javascript } from "./javascript.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";

export const ECOSYSTEMS: readonly Ecosystem[] = [javascript, python, go, rust];

/** Files that show a tool to be in use, whether or not it is a dependency. */
export const TOOL_FILES: Record<string, RegExp> = {
  biome: /(?:^|\/)biome\.jsonc?$/,
  docker: /(?:^|\/)(?:Dockerfile|(?:docker-)?compose\.ya?ml)$/,
  eslint: /(?:^|\/)(?:\.eslintrc|eslint\.config\.)[^/]*$/,
  "github-actions": /^\.github\/workflows\/[^/]+\.ya?ml$/,
  "gitlab-ci": /^\.gitlab-ci\.yml$/,
  helm: /(?:^|\/)Chart\.yaml$/,
  mypy: /(?:^|\/)\.?mypy\.ini$/,
  protobuf: /\.proto$/,
  pytest: /(?:^|\/)(?:pytest\.ini|conftest\.py)$/,
  ruff: /(?:^|\/)\.?ruff\.toml$/,
  terraform: /\.tf$/,
  uv: /(?:^|\/)uv\.(?:lock|toml)$/,
};
