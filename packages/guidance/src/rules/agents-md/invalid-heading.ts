import { headingsOf, startOf } from "../../agents-md/document.ts";
import { quickStart, rootGuide } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

export const rule = guideRule({
  id: "agents-md/invalid-heading",
  severity: "error",
  summary: "The headings of an AGENTS.md have text and a space after the `#`, and skip no level.",
  explanation: "`##Title` is a paragraph to Markdown. Only the first heading may be at level 1.",
  examples: {
    failing: [
      rootGuide("##Quick start\n\nRun it."),
      quickStart("#### Tests"),
      quickStart("###"),
      quickStart("# Tests"),
    ],
    passing: [
      rootGuide("# AGENTS.md\n\n## Quick start\n\n### Tests\n\n#12 is fixed."),
      quickStart("```sh\n#!/bin/sh\n# comment\n```"),
    ],
  },
  *check(guide) {
    let previous: number | undefined;
    for (const heading of headingsOf(guide)) {
      const { depth, source } = heading;
      const at = startOf(heading);
      if (/^[\s#]*$/.test(source))
        yield { at, message: "The heading has no text.", hint: "Give it a title, or remove it." };
      else if (depth === 1 && previous)
        yield {
          at,
          message: "Only the file's title is at level 1.",
          hint: "Use `##` for a section, and `###` for a part of one.",
        };
      else if (depth > (previous ?? 1) + 1)
        yield { at, message: `The heading skips to level ${depth}.`, hint: `Use ${"#".repeat((previous ?? 1) + 1)}.` };
      previous = depth;
    }
    for (const { source, lines } of guide.blocks.filter(({ type }) => type === "paragraph")) {
      for (const [index, row] of source.split("\n").entries()) {
        if (!/^#{2,6}\p{L}/u.test(row)) continue;
        yield {
          at: { line: lines[0] + index, column: 1 },
          message: "This is text, not a heading.",
          hint: "Put a space after the last `#`.",
        };
      }
    }
  },
});
