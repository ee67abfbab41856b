import { folderOf } from "@skillpress/compiler/repo";
import { oncePerObject } from "@skillpress/model/collections";
import type { Repo } from "../repo.ts";
import type { Rule } from "../rule.ts";

/** The protocol is itself published as a skill, which a repo that follows it may hold. */
const protocolPage = oncePerObject(({ files }: Repo): string | undefined => {
  const skill = [...files.values()].find(({ role, data }) => role === "skill" && data.name === "frontmatter-protocol");
  if (!skill) return undefined;
  const page = [folderOf(skill.path), "references/lazyload.md"].filter(Boolean).join("/");
  return files.has(page) ? page : skill.path;
});

/**
 * A rule on how cards are worded. An author makes the same slip all through a file and mends it in one go, so a file
 * gets one finding. The demand is the protocol's and can look arbitrary, so the hint says whose it is.
 */
export function wordingRule(rule: Rule): Rule {
  return {
    ...rule,
    *checkFile(file, repo) {
      for (const report of rule.checkFile?.(file, repo) ?? []) {
        const source = protocolPage(repo) ?? `\`skillpress check --explain ${rule.id}\``;
        yield {
          ...report,
          cause: `${rule.id} ${file.path}`,
          hint: `${report.hint} The file follows the frontmatter protocol (lazyload), whose validator rejects it while any case is left: see ${source}.`,
        };
      }
    },
  };
}
