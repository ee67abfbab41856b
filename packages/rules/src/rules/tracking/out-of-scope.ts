import { anyFile, skillFile } from "../../example-files.ts";
import { isDeclaredExtra, isReference, TRACKING_KEYS } from "../../protocol/extensions.ts";
import { trackedFile } from "../../protocol/header-examples.ts";
import { trackedFields } from "../../protocol/tracked.ts";
import type { Rule } from "../../rule.ts";

const STAMP = "commit: 4f2a9c1\ncommitted_at: 2026-02-27T11:15:42Z";

export const rule: Rule = {
  id: "tracking/out-of-scope",
  severity: "warning",
  summary: "A skill's references carry no tracking fields.",
  explanation:
    "Git already records their history, and a stamp beside it is a second account that goes stale. Tracking is for notes and reports that describe a repository from outside.",
  examples: {
    failing: [{ files: { ...skillFile(), ...anyFile("skills/deploy/references/steps.md", STAMP) } }],
    passing: [
      { files: { ...skillFile(), ...trackedFile() } },
      { files: { ...skillFile(), ...anyFile("skills/deploy/references/steps.md", "repo: acme/billing") } },
    ],
  },
  *checkFile(file, repo) {
    if (!isReference(file)) return;
    const [key] = trackedFields(file, repo, TRACKING_KEYS).filter((found) => !isDeclaredExtra(found, file, repo));
    if (!key) return;
    yield {
      at: file.header.at(key),
      message: `The file has the tracking field \`${key}\`, but it is a skill's reference, which git tracks.`,
      hint: "Remove the tracking fields, or move the document out of the skill.",
    };
  },
};
