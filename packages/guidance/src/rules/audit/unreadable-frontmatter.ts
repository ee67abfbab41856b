import { anyFile } from "@skillpress/rules/example-files";
import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";

export const rule = auditRule({
  id: "audit/unreadable-frontmatter",
  severity: "error",
  criterion: "trigger",
  supersedes: ["frontmatter/invalid-yaml", "frontmatter/unclosed"],
  summary: "A skill's frontmatter can be read.",
  explanation: "Without it a host has neither name nor description, and never offers the skill.",
  examples: {
    failing: [
      { files: anyFile("skills/deploy/SKILL.md", "name: deploy\n  broken: [\n}") },
      { files: { "skills/deploy/SKILL.md": "---\nname: deploy\n" } },
    ],
    passing: [exampleSkill()],
  },
  *judge({ file }) {
    for (const { rule: id, line, column, message, hint = "" } of file.readingFaults) {
      if (id === "frontmatter/unclosed")
        yield {
          at: line,
          message: { en: message, zh: "frontmatter 没有结束标记，无法读取。" },
          hint: { en: hint, zh: "用只含 --- 的一行结束它。" },
        };
      if (id === "frontmatter/invalid-yaml")
        yield {
          at: { line, column },
          message: { en: message, zh: "frontmatter 不是合法的 YAML，无法读取。" },
          hint: { en: hint, zh: "每个字段只写一次，用空格缩进，闭合引号和括号，含冒号的文字要加引号。" },
        };
    }
  },
});
