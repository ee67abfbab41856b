import { firstLine, lastLine, walkTree } from "@skillpress/compiler/markdown";
import { DELIMITER } from "@skillpress/model/markdown/frontmatter";
import { skillFile } from "../../example-files.ts";
import { activeExtensions } from "../../protocol/extensions.ts";
import { TRIGGERS } from "../../protocol/header-examples.ts";
import type { CheckedFile } from "../../repo.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "frontmatter/bare-rule",
  severity: "warning",
  summary: "Under the frontmatter protocol, no line of the body is a bare `---`, except in code.",
  explanation:
    "Such a line looks like a frontmatter delimiter to tools that read by line. Only files that use `include`, `lazyload` or `tracking` are judged. `--fix` turns a rule into `***`, and leaves a heading's underline to you.",
  examples: {
    failing: [
      { files: skillFile(TRIGGERS, "Build.\n\n---\n\nShip."), fixed: skillFile(TRIGGERS, "Build.\n\n***\n\nShip.") },
      { files: skillFile(TRIGGERS, "Steps\n---\n\nShip.") },
    ],
    passing: [
      { files: skillFile(TRIGGERS, "Build.\n\n***\n\n```yaml\n---\n```") },
      { files: skillFile(TRIGGERS, "```md\n```sh\nmake\n```\n\n---\n```") },
      { files: skillFile("", "Build.\n\n---\n\nShip.") },
    ],
  },
  *checkFile(file, repo) {
    if (![...activeExtensions(file, repo)].some((name) => name !== "errata") || !file.frontmatter) return;
    const { lines } = file;
    const isRule = rulesAndUnderlines(file);
    // Authors nest fences of one length, so a line is code if either CommonMark or the protocol's toggle says so.
    let isFenced = false;
    for (let line = file.frontmatter.range.lines[1] + 1; line <= lines.count; line++) {
      if (lines.at(line).startsWith("```")) isFenced = !isFenced;
      if (isFenced || !isRule.has(line) || !DELIMITER.test(lines.at(line))) continue;
      const [at, start] = [{ line, column: 1 }, lines.offset(line)];
      yield isRule.get(line)
        ? {
            at,
            message: "A bare `---` is a rule in the body, but the protocol keeps that line for frontmatter.",
            hint: "Write `***`.",
            cause: `bare rules in ${file.path}`,
            fix: [{ start, end: start + 3, text: "***" }],
          }
        : {
            at,
            message:
              "A bare `---` makes a heading of the text above it, but the protocol keeps that line for frontmatter.",
            hint: "Start a heading with `##`. For a rule, write `***`.",
          };
    }
  },
};

/** By line: true for a rule, false for the last line of a heading. */
function rulesAndUnderlines({ tree }: CheckedFile): Map<number, boolean> {
  const found = new Map<number, boolean>();
  walkTree(tree, (node) => {
    if (node.type === "thematicBreak") found.set(firstLine(node), true);
    if (node.type === "heading") found.set(lastLine(node), false);
    return node.type === "root";
  });
  return found;
}
