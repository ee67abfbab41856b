import { anyFile } from "../../example-files.ts";
import type { Example, Rule } from "../../rule.ts";
import { findRivals } from "../../skills/rivals.ts";
import { valuePosition } from "../../skills/skill-fields.ts";

const SHIP = "Deploys a release to production servers. Use when asked to deploy, ship or roll out a release.";

function beside(description: string, body = "Text.", yaml = ""): Example {
  return {
    files: {
      ...anyFile("skills/deploy-app/SKILL.md", `name: deploy-app\ndescription: ${SHIP}`),
      ...anyFile("skills/ship-it/SKILL.md", `name: ship-it\ndescription: ${description}${yaml}`, body),
    },
  };
}

export const rule: Rule = {
  id: "skill/competing-description",
  severity: "note",
  summary: "Where two skills ask for the same requests, one says when to use the other.",
  explanation:
    "A model chooses by description, so between two that say much the same it chooses by chance. Words that are " +
    "rare in the repo count for most. Skills of which one names the other, skills that are each named after a subject that the other lacks, namesakes, and skills that only a user " +
    "can start are left alone.",
  examples: {
    failing: [beside("Ships a release to production. Use when asked to roll out or deploy a new release.")],
    passing: [
      beside("Writes the notes for a release. Use when asked for a changelog."),
      {
        files: {
          ...anyFile("skills/deploy-go/SKILL.md", `name: deploy-go\ndescription: For Go. ${SHIP}`),
          ...anyFile("skills/deploy-py/SKILL.md", `name: deploy-py\ndescription: For Python. ${SHIP}`),
        },
      },
      beside(SHIP, "For a first release, use deploy-app instead."),
      beside(SHIP, "Text.", "\ndisable-model-invocation: true"),
    ],
  },
  *checkRepo(repo) {
    for (const { skill, rival } of findRivals(repo)) {
      yield {
        file: skill.file.path,
        at: valuePosition(skill.file, "description"),
        message: `"${skill.name}" and "${rival.name}" (${rival.file.path}) ask for the same requests, and neither names the other.`,
        hint: `Say in the description which requests are for the other, as in "For …, use ${rival.name}", or merge the two.`,
      };
    }
  },
};
