import { firstLine, walkTree } from "@skillpress/compiler/markdown";
import { unclosedFence } from "@skillpress/model/markdown/fences";
import { quickStart } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

export const rule = guideRule({
  id: "agents-md/unclosed-fence",
  severity: "error",
  summary: "Each code fence in an AGENTS.md is closed.",
  explanation: "An open fence turns all that follows it into code.",
  advisesUnmanaged: true,
  examples: {
    failing: [quickStart("```sh\nls"), quickStart("````\nls\n```"), quickStart("- List:\n  ```\n  ls")],
    passing: [quickStart("```sh\nls\n```"), quickStart("~~~\n```\n~~~"), quickStart("> ```\n> ls\n> ```\n\n    ```")],
  },
  *check({ tree, lines, isManaged }) {
    const open: { line: number; fence: string }[] = [];
    walkTree(tree, (node) => {
      if (node.type !== "code") return true;
      const source = lines.text.slice(node.position?.start.offset, node.position?.end.offset).trimEnd();
      const fence = unclosedFence(source, true);
      // In an indented block, the fence is part of the code.
      if (fence && node.value.trim() !== source.trim()) open.push({ line: firstLine(node), fence });
      return false;
    });
    for (const { line, fence } of open)
      yield {
        at: { line, column: 1 },
        message: "The fence is never closed.",
        // Even from inside the Free Region, it spoils the rest of the file.
        isAdvice: !isManaged,
        hint: `End the code with a line of ${fence}.`,
      };
  },
});
