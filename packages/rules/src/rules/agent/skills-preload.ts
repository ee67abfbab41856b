import { wordsOf } from "@skillpress/compiler/markdown";
import { isClaudeAgent } from "../../agents/claude-agents.ts";
import { canBePreloaded, findSkill } from "../../agents/find-skill.ts";
import { judgePreload, skillsSection } from "../../agents/gates.ts";
import { setEmptyKey } from "../../agents/set-key.ts";
import { agentFile, skillFile } from "../../example-files.ts";
import type { CheckedFile, Repo } from "../../repo.ts";
import type { Rule } from "../../rule.ts";

/** A link to a skill's file, or a name that stands out: in backticks, in bold, or alone at the head of an item. */
const NAMED_SKILL =
  /([a-z][\w-]*)\/SKILL\.md|`([a-z][\w-]*)`|\*\*([a-z][\w-]*)\*\*|^[-*] ([a-z][\w-]*)(?=:| [-–—] |$)/gm;

/** A plain word that happens to be a skill's name is not taken for one. */
function skillsNamedIn(section: string, agent: CheckedFile, repo: Repo): string[] {
  const names = new Set([...section.matchAll(NAMED_SKILL)].map((found) => found.slice(1).join("")));
  return [...names].filter((name) => {
    const skill = findSkill(name, agent, repo);
    return skill !== undefined && canBePreloaded(skill);
  });
}

const SECTION = "## Skills\n\n- [Deploy](../../skills/deploy/SKILL.md), once the review passes";

export const rule: Rule = {
  id: "agent/skills-preload",
  severity: "error",
  offByDefault: true,
  summary: "An agent with a `## Skills` section declares `skills:`, and the section names each of them.",
  explanation:
    "A skill that is only described in the body is not in the agent's context when it starts. Names are matched whole, " +
    "in that section's own text, link targets included. The section may name more skills than are preloaded, and an " +
    "agent without the section is not judged. `--fix` fills in a missing or empty list with the repo's skills that the section names.",
  examples: {
    failing: [
      { files: { ...agentFile("", SECTION), ...skillFile() }, fixed: agentFile("skills: [deploy]", SECTION) },
      {
        files: { ...agentFile("skills: [] # none yet", SECTION), ...skillFile() },
        fixed: agentFile("skills: [deploy] # none yet", SECTION),
      },
      { files: agentFile("skills: [api]", "## Skills\n\n- api-design\n\n## Notes\n\nMind the api.") },
    ],
    passing: [
      { files: { ...agentFile("skills: [deploy]", SECTION), ...skillFile() } },
      { files: agentFile("skills: [deploy]") },
    ],
  },
  *checkFile(file, repo) {
    const section = isClaudeAgent(file) ? skillsSection(file) : undefined;
    const { skills } = file.data;
    const verdict = judgePreload(section?.text, skills);
    if (!section || !verdict) return;
    if (verdict.fault === "unmentioned") {
      for (const name of verdict.names) {
        yield {
          at: file.header.at("skills", [skills].flat().indexOf(name)),
          message: `"${name}" is preloaded, but the Skills section does not name it.`,
          hint: 'Say in that section when to use it, or remove it from "skills".',
        };
      }
      return;
    }
    const names = wordsOf(skills).length > 0 ? wordsOf(skills) : skillsNamedIn(section.text, file, repo);
    const list = `[${names.join(", ")}]`;
    yield {
      at: { line: section.line, column: 1 },
      message: 'The agent has a Skills section, but no list of "skills" to preload.',
      hint: `Write \`skills: ${names.length > 0 ? list : "[name]"}\` in the frontmatter.`,
      fix: names.length > 0 ? setEmptyKey(file, "skills", list) : undefined,
    };
  },
};
