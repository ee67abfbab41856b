import { anyFile, skillFile } from "../example-files.ts";
import type { Example } from "../rule.ts";

export const SUBJECT =
  "Undoing bad releases safely; previous image tags, traffic shifting, health probes, database migrations, feature flags, cache warming, incident timelines, approval steps, smoke checks, canary metrics, alert silencing, customer notices, audit records.";
export const SITUATION =
  "Fresh release throws errors for paying customers while engineers argue about causes, and every further minute burns money plus trust";
export const CLOUD =
  "outage, regression, incident response, downtime budget, pager alert, failed launch, hotfix pressure";
export const BODY = "# Rollback\n\n## Steps\n[ref: #rollback-steps]\n\nRedeploy the last good tag.";

const CARD = {
  anchor: "rollback-steps",
  what: "Redeploying the last good image tag.",
  problem: `${SITUATION}; ${CLOUD}.`,
  use_when: "Error rates rose right after shipping.",
  avoid_when: "A migration has dropped data.",
  expected: "Health probes turn green again.",
};

interface Changes {
  subject?: string;
  /** What differs from a sound card, for each card. `undefined` leaves a key out. */
  cards?: Record<string, string | undefined>[];
  /** Further frontmatter. */
  yaml?: string;
  body?: string;
}

/** A skill with one card file, which is sound but for the changes. */
export function cardExample({ subject = SUBJECT, cards = [{}], yaml, body = BODY }: Changes = {}): Example {
  const entries = cards.map((changes) => {
    const pairs = Object.entries({ ...CARD, ...changes }).filter(([, text]) => text !== undefined);
    return `  - ${pairs.map(([key, text]) => `${key}: ${key === "anchor" ? text : JSON.stringify(text)}`).join("\n    ")}`;
  });
  const head = [`subject: ${JSON.stringify(subject)}`, cards.length > 0 && "index:", ...entries, yaml];
  return referenceExample(head.filter(Boolean).join("\n"), body);
}

export function referenceExample(yaml: string, body = BODY): Example {
  return {
    files: {
      ...skillFile("", "To undo it, read references/rollback.md."),
      ...anyFile("skills/deploy/references/rollback.md", yaml, body),
    },
  };
}
