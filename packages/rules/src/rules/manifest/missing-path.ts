import { folderOf, isWithin } from "@skillpress/compiler/repo";
import { patternMatcher } from "@skillpress/model/git-ignore";
import { skillFile } from "../../example-files.ts";
import { geminiFile, hostFile, marketplaceFile, pluginFile } from "../../manifests/examples.ts";
import { placeOf, quoted, rewrite } from "../../manifests/json-file.ts";
import { dottedPath, findMeant, isIgnored, pathsOf } from "../../manifests/paths.ts";
import { lighterElsewhere } from "../../manifests/shape-faults.ts";
import type { Repo } from "../../repo.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "manifest/missing-path",
  severity: "error",
  summary: "What a manifest names is in the repo.",
  explanation:
    "Paths start in the plugin's folder, not in the one that holds the manifest. Case counts, as it does on " +
    "Linux, and `--fix` corrects it. It is a warning for what `.gitignore` keeps out of clones, and where the " +
    "host only passes the path over.",
  examples: {
    failing: [
      { files: { ...pluginFile({ skills: ["./skills/release"] }), ...skillFile() } },
      { files: { ...pluginFile({ skills: "./Skills/" }), ...skillFile() }, fixed: pluginFile({ skills: "./skills" }) },
      { files: marketplaceFile({ source: "./plugins/ops" }) },
      { files: geminiFile({ contextFileName: "GEMINI.md" }) },
      { files: hostFile("cursor", { rules: "rules/*.mdc" }) },
      {
        files: {
          ...pluginFile({ mcpServers: "./servers.json" }),
          "servers.json": "{}",
          ".gitignore": "servers.json\n",
        },
      },
    ],
    passing: [
      { files: { ...pluginFile({ skills: ["./skills/deploy"] }), ...skillFile() } },
      {
        files: { ...hostFile("cursor", { skills: "skills/*", logo: "https://example.com/logo.png" }), ...skillFile() },
      },
      { files: marketplaceFile({ source: { source: "github", repo: "ada/ops" }, skills: ["./skills/deploy"] }) },
    ],
  },
  *checkRepo(repo) {
    for (const given of pathsOf(repo)) {
      const { file, node, written, expected, start = "", target } = given;
      if (target === undefined || !isWithin(start, target)) continue;
      if (isIgnored(repo, target)) {
        yield {
          ...placeOf(file, node),
          severity: "warning",
          message: `${quoted(written)} is named in .gitignore, so a clone lacks it.`,
          hint: "Commit it: hosts install a plugin from its repo, and build nothing.",
        };
      }
      const isGlob = /[*{]/.test(written);
      if (repo.corpus.exists(target) || (isGlob && expected.globs && matchesAny(repo, target))) continue;
      const meant = isGlob ? undefined : findMeant(repo, start, target);
      const mended = meant && dottedPath(start, meant.path);
      const folder = folderOf(target);
      const lacksFolder = !meant && !isGlob && folder !== "" && !repo.corpus.exists(folder);
      const otherwise =
        isGlob && !expected.globs
          ? "Patterns are not expanded here: list each path."
          : `${lacksFolder ? `There is no folder ${folder}/. Add it, correct` : "Correct"} the path, or remove it.`;
      yield {
        ...placeOf(file, node),
        message: `${quoted(written)} does not exist${start ? ` in ${start}` : ""}.`,
        hint: mended ? `Did you mean "${mended}"?` : otherwise,
        cause: lacksFolder ? `no folder ${folder}` : undefined,
        fix: meant?.certain ? rewrite(node, JSON.stringify(mended)) : undefined,
        ...(expected.holds !== "plugin" && lighterElsewhere(given)),
      };
    }
  },
};

function matchesAny({ corpus }: Repo, glob: string): boolean {
  const matcher = patternMatcher(`/${glob.replace(/\{[^}]*\}/g, "*")}`);
  return corpus.paths().some((path) => matcher.ignores(path));
}
