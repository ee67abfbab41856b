import { skillFile } from "../../example-files.ts";
import { activeExtensions, protocolKeys } from "../../protocol/extensions.ts";
import { TRIGGERS } from "../../protocol/header-examples.ts";
import type { Rule } from "../../rule.ts";

const COMMENTED_KEY = /^(\s*)#+\s*(?:- )?([a-z][\w-]*):(?:\s+(.*))?$/;
/** Labels of remarks, and of directions to tools. */
const REMARK = /^(?:note|nb|todo|fixme|see|example|why|warning|skillpress.*|yaml-language-server)$/;

export const rule: Rule = {
  id: "frontmatter/commented-key",
  severity: "warning",
  summary: "Under the frontmatter protocol, no key is commented out.",
  explanation:
    "The protocol's set of keys is closed, and a tool that reads by line may take the comment for a key. Only files that use `include`, `lazyload` or `tracking` are judged. Remarks such as `# note: …` are left alone.",
  examples: {
    failing: [
      { files: skillFile(`${TRIGGERS}\n# requires: [build]`) },
      { files: skillFile(`${TRIGGERS}\n  # files: fd -e go`) },
      { files: skillFile(`${TRIGGERS}\n#owner: platform`) },
    ],
    passing: [
      { files: skillFile(`${TRIGGERS}\n# note: ask before adding a trigger\n# Keep these short.`) },
      { files: skillFile(`${TRIGGERS}\n  reason: |\n    # version: 2`) },
      { files: skillFile("# license: MIT") },
    ],
  },
  *checkFile(file, repo) {
    if (![...activeExtensions(file, repo)].some((name) => name !== "errata") || !file.frontmatter) return;
    const [first, last] = file.frontmatter.range.lines;
    for (let line = first + 1; line < last; line++) {
      const text = file.lines.at(line).trimEnd();
      const [, indent = "", key, value = ""] = COMMENTED_KEY.exec(text) ?? [];
      if (!key || REMARK.test(key)) continue;
      // Within a value of several lines, `#` is text.
      if (JSON.stringify(file.data).includes(JSON.stringify(text.trim()).slice(1, -1))) continue;
      const isSentence = indent === "" && /^\p{L}+(?: \S+){3}/u.test(value) && !protocolKeys(file, repo).has(key);
      if (isSentence) continue;
      yield {
        at: { line, column: indent.length + 1 },
        message: `The key "${key}" is commented out, which the protocol does not allow.`,
        hint: "Delete the line, or restore the key.",
      };
    }
  },
};
