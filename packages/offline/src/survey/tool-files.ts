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
