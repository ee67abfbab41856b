// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the expressions of GitHub and of the shell.

import { SkillpressError } from "@skillpress/model/error";
import { GENERATED_RECORD_FILE } from "@skillpress/model/layout";
import { shellWord } from "@skillpress/model/text";
import { DISCOVERY_FOLDER } from "@skillpress/pack/layout";
import { stringify } from "yaml";
import type { Checkout } from "./checkout.ts";
import type { Scripts } from "./package-json.ts";
import type { PackageManager } from "./package-manager.ts";

export interface WorkflowFacts {
  checkout: Checkout;
  manager: PackageManager;
  scripts: Scripts;
  releaseFolder: string;
  /** The hosts that a release has a package for. */
  targets: string[];
  /** With its leading space, or empty. */
  pluginFlag: string;
  hasDependencies: boolean;
  /** Without a version of its own, the pack takes the tag's. */
  hasVersion: boolean;
}

type Step = Record<string, unknown>;

const ON_TAG = "github.ref_type == 'tag'";

/** From the top of the git repo. */
export function workflowPath({ label }: Checkout): string {
  return `.github/workflows/skillpress${label && `-${label}`}.yml`;
}

/** In a subfolder, plain `v` tags are left to the project around it. */
export function tagPrefix({ label }: Checkout): string {
  return label ? `${label}-v` : "v";
}

export function runScript({ name }: PackageManager, script: string, flags = ""): string {
  return [name, "run", shellWord(script), flags && name === "npm" && "--", flags].filter(Boolean).join(" ");
}

/** Names from the repo and from events reach a shell only through the environment, or in quotes. */
export function workflowText(facts: WorkflowFacts): string {
  const { checkout, scripts } = facts;
  const { folder, branches } = checkout;
  refuseExpressions([folder, scripts.build, scripts.check, ...branches]);
  const workflow = {
    name: folder ? `Skills (${folder})` : "Skills",
    on: {
      push: {
        branches: branches.map((branch) => branch.replace(/[+!]/g, "\\$&")),
        tags: [`${tagPrefix(checkout)}[0-9]+.[0-9]+.[0-9]+*`],
      },
      pull_request: null,
    },
    permissions: { contents: "read" },
    defaults: { run: { shell: "bash" } },
    jobs: { build: buildJob(facts), release: releaseJob(facts) },
  };
  const text = stringify(workflow, { lineWidth: 0, nullStr: "" })
    .replace(/\n(?=\w| {2}release:)/g, "\n\n")
    .replace(/^ {2}release:/m, "  # Only this job may write, and it runs nothing from the repo or its packages.\n$&");
  return `# Written by \`skillpress init\`, and yours to edit.\n${text}`;
}

function refuseExpressions(names: string[]): void {
  const odd = names.find((name) => /\$\{\{|\p{Cc}/u.test(name));
  if (odd === undefined) return;
  throw new SkillpressError("unsafe-name", `A workflow cannot name ${JSON.stringify(odd)}.`, {
    hint: "Rename it without ${{ or control characters, and run init again. Nothing was changed.",
  });
}

function buildJob(facts: WorkflowFacts): object {
  const { checkout, manager, releaseFolder, pluginFlag, hasDependencies } = facts;
  const { folder } = checkout;
  const upload = (name: string, path: string): Step => ({
    uses: "actions/upload-artifact@v6",
    with: {
      name,
      path: folder ? `${folder.replace(/[*?[]/g, "[$&]").replace(/^[!#~]/, "./$&")}/${path}` : path,
      "include-hidden-files": true,
      "if-no-files-found": "error",
    },
  });
  const installPacks = {
    name: "Install packs",
    env: { PRIME_REGISTRY: "${{ vars.PRIME_REGISTRY }}", SKILLPRESS_TOKEN: "${{ secrets.SKILLPRESS_TOKEN }}" },
    run: `${manager.exec} skillpress install --frozen`,
  };
  return {
    "runs-on": "ubuntu-latest",
    ...(folder && { defaults: { run: { shell: "bash", "working-directory": `./${folder}` } } }),
    steps: [
      { uses: "actions/checkout@v6", with: { "persist-credentials": false, submodules: "recursive", lfs: true } },
      { uses: "actions/setup-node@v6", with: { "node-version": 24, "package-manager-cache": false } },
      ...managerSetup(manager),
      { name: "Install", run: manager.install },
      ...(hasDependencies ? [installPacks] : []),
      checkStep(facts),
      {
        name: "Check the generated files, if any are committed",
        run: script(
          `if [ -n "$(find . -name node_modules -prune -o -name ${GENERATED_RECORD_FILE} -print)" ]; then`,
          `  ${manager.exec} skillpress generate --check${pluginFlag}`,
          "fi",
        ),
      },
      ...buildSteps(facts),
      upload("dist", "dist"),
      {
        name: "Pack",
        if: ON_TAG,
        run: `${manager.exec} skillpress pack${pluginFlag} --target ${facts.targets.join(" ")}${releaseFolder === "release" ? "" : ` --out ${releaseFolder}`}`,
      },
      { if: ON_TAG, ...upload("release", releaseFolder) },
    ],
  };
}

function managerSetup({ name }: PackageManager): Step[] {
  if (name === "npm") return [];
  return [name === "bun" ? { uses: "oven-sh/setup-bun@v2" } : { name: `Set up ${name}`, run: "corepack enable" }];
}

function checkStep({ checkout: { folder }, manager, scripts }: WorkflowFacts): Step {
  const run = runScript(manager, scripts.check, "--format github");
  if (!folder) return { name: "Check", run };
  return {
    name: "Check",
    env: { FOLDER: folder.replace(/[%:,]/g, encodeURIComponent) },
    run: script(
      "# GitHub takes an annotation's path from the top of the repo.",
      `${run} | while IFS= read -r line; do`,
      '  echo "${line/ file=/" file=$FOLDER/"}"',
      "done",
    ),
  };
}

function buildSteps({ checkout, manager, scripts, hasVersion }: WorkflowFacts): Step[] {
  const tagged = `"\${GITHUB_REF_NAME#${tagPrefix(checkout)}}"`;
  const build = runScript(manager, scripts.build);
  if (!hasVersion) {
    return [
      { name: "Build", if: "github.ref_type != 'tag'", run: build },
      { name: "Build as the tag's version", if: ON_TAG, run: runScript(manager, scripts.build, `--version ${tagged}`) },
    ];
  }
  const compare = script(
    `version=$(node -p "JSON.parse(fs.readFileSync('dist/manifest.json')).version")`,
    `if [ "$version" != ${tagged} ]; then`,
    `  echo "::error::The tag is $GITHUB_REF_NAME, but the pack's version is $version. Make them agree."`,
    "  exit 1",
    "fi",
  );
  return [
    { name: "Build", run: build },
    { name: "Compare the tag with the version", if: ON_TAG, run: compare },
  ];
}

function releaseJob({ checkout }: WorkflowFacts): object {
  return {
    if: ON_TAG,
    needs: "build",
    "runs-on": "ubuntu-latest",
    permissions: { contents: "write" },
    steps: [
      { uses: "actions/download-artifact@v7", with: { name: "release", path: "release" } },
      {
        name: "List the files as they will be downloaded",
        env: { LC_ALL: "C" },
        run: script(
          "# A release has no folders, and GitHub renames a file that has other characters than these.",
          "mkdir assets",
          "while read -r hash path; do",
          `  if [[ $path == ${DISCOVERY_FOLDER}/* ]]; then continue; fi`,
          "  name=${path##*/}",
          "  plain=${name//[^A-Za-z0-9._+-]/}",
          '  if [ "$plain" != "$name" ]; then name=${hash:0:8}$plain; fi',
          '  ln "release/$path" "assets/$name"',
          '  echo "$hash  $name"',
          "done < release/SHA256SUMS > assets/SHA256SUMS",
        ),
      },
      {
        name: "Attach the packed files to the release",
        env: { GH_TOKEN: "${{ github.token }}", GH_REPO: "${{ github.repository }}" },
        run: script(
          'if ! immutable=$(gh release view "$GITHUB_REF_NAME" --json isImmutable --jq .isImmutable); then',
          "  flags=(--verify-tag --generate-notes)",
          `  if [[ "\${GITHUB_REF_NAME#${tagPrefix(checkout)}}" =~ ^[0-9.]+- ]]; then flags+=(--prerelease); fi`,
          "  # This attaches the files to a draft and then publishes it, as an immutable release needs.",
          '  gh release create "$GITHUB_REF_NAME" assets/* "${flags[@]}"',
          'elif [ "$immutable" = true ]; then',
          '  echo "::error::$GITHUB_REF_NAME is published and immutable, so it takes no files. Push a new tag, and let this workflow publish it."',
          "  exit 1",
          "else",
          '  gh release upload "$GITHUB_REF_NAME" assets/* --clobber',
          "fi",
        ),
      },
    ],
  };
}

function script(...lines: string[]): string {
  return `${lines.join("\n")}\n`;
}
