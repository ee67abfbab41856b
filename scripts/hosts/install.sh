#!/usr/bin/env bash
# Installs the hosts' CLIs, and a Node that is new enough for them, where scripts/check-hosts.js looks.
# One that cannot be installed is passed over, and its check is then skipped.
set -uo pipefail
tools="${SKILLPRESS_HOST_TOOLS:-${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/skillpress-ci/hosts}"
mkdir -p "$tools" || exit 0

if [ ! -x "$tools/node/bin/node" ]; then
  micromamba create -y -p "$tools/node" -c conda-forge 'nodejs>=24' || echo "No newer Node: using the one on PATH." >&2
fi
export PATH="$tools/node/bin:$PATH"

for package in @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 @google/gemini-cli@0.72.0 \
  @github/copilot@1.0.102 opencode-ai@1.19.5; do
  if grep -qs "\"version\": \"${package##*@}\"" "$tools/node_modules/${package%@*}/package.json"; then continue; fi
  npm install --prefix "$tools" --save-exact --ignore-scripts --no-audit --no-fund "$package" ||
    echo "$package could not be installed." >&2
done
