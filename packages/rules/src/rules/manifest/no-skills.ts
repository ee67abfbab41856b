import { childPath, isCompanion, isMarkdown, isWithin, pathBelow } from "@skillpress/compiler/repo";
import { HOSTS } from "@skillpress/model/hosts/table";
import { anyFile, skillFile } from "../../example-files.ts";
import { hostFile, pluginFile } from "../../manifests/examples.ts";
import { placeOf, quoted } from "../../manifests/json-file.ts";
import { filesUnder, pathsOf } from "../../manifests/paths.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "manifest/no-skills",
  severity: "warning",
  summary: "A folder that a manifest names for skills holds one that the host finds.",
  explanation:
    "Claude Code looks for a SKILL.md in the folder and in those directly inside it, and no deeper. A folder " +
    "with nothing but a placeholder is left alone.",
  examples: {
    failing: [
      { files: { ...pluginFile({ skills: "./kit" }), ...anyFile("kit/deploy.md", "name: deploy") } },
      { files: { ...pluginFile({ skills: "./kit" }), ...anyFile("kit/ops/deploy/SKILL.md", "name: deploy") } },
    ],
    passing: [
      { files: { ...pluginFile({ skills: "./" }), ...skillFile() } },
      { files: { ...pluginFile({ skills: "./skills" }), ...skillFile() } },
      { files: { ...hostFile("codex", { skills: "./kit" }), ...anyFile("kit/ops/deploy/SKILL.md", "name: deploy") } },
      { files: { ...pluginFile({ skills: "./kit" }), "kit/.gitkeep": "" } },
    ],
  },
  *checkRepo(repo) {
    const leftOut = repo.corpus.leftOut().map(({ path }) => path);
    for (const { file, node, written, expected, host, entry, start, target } of pathsOf(repo)) {
      if (expected.holds !== "skills" || target === undefined || repo.corpus.read(target)) continue;
      if (repo.corpus.exists(childPath(target, "SKILL.md"))) continue;
      // Beside plugin.json, skills/ is searched anyway.
      if (target === start && !entry && repo.corpus.exists(childPath(start, "skills"))) continue;
      // Drafts and copies are left out of a build, but a host finds them.
      const inner = [...filesUnder(repo, "", target), ...leftOut.filter((path) => isWithin(target, path))].map((path) =>
        pathBelow(target, path),
      );
      const skills = inner.filter((path) => /(?:^|\/)skill\.md$/i.test(path));
      const isFound = skills.some((path) => host !== "claude-code" || path.split("/").length <= 2);
      if (isFound || !inner.some((path) => isMarkdown(path) && !isCompanion(path))) continue;
      yield {
        ...placeOf(file, node),
        message: `${HOSTS[host].name} finds no skill in ${quoted(written)}.`,
        hint:
          skills.length > 0
            ? "They lie too deep: list the folders that hold them."
            : "Give each skill a folder with a SKILL.md.",
      };
    }
  },
};
