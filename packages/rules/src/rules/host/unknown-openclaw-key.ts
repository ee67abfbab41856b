import { isRecord } from "@skillpress/model/collections";
import { HOSTS } from "@skillpress/model/hosts/table";
import { didYouMean } from "@skillpress/model/suggest";
import { listWords } from "@skillpress/model/text";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { isSkill, keyPosition } from "../../skills/skill-fields.ts";
import { valueAt } from "../../skills/value-types.ts";

const MAPPINGS = [
  { path: ["metadata", HOSTS.clawhub.metadata.key], known: Object.keys(HOSTS.clawhub.metadata.keys) },
  { path: ["metadata", HOSTS.clawhub.metadata.key, "requires"], known: Object.keys(HOSTS.clawhub.metadata.requires) },
];

export const rule: Rule = {
  id: "host/unknown-openclaw-key",
  severity: "warning",
  targets: ["clawhub"],
  summary: "The keys under `metadata.openclaw` are those that ClawHub reads.",
  explanation: "A requirement under a misspelt key is never checked, so the skill is offered where it cannot run.",
  examples: {
    failing: [{ files: skillFile("metadata:\n  openclaw:\n    requires: {bin: [git]}") }],
    passing: [{ files: skillFile("metadata:\n  openclaw:\n    requires: {bins: [git]}") }],
  },
  *checkFile(file, { allowExtra }) {
    for (const { path, known } of isSkill(file) ? MAPPINGS : []) {
      const mapping = valueAt(file, path);
      for (const key of isRecord(mapping) ? Object.keys(mapping) : []) {
        if (known.includes(key) || allowExtra.has(key)) continue;
        yield {
          at: keyPosition(file, ...path, key),
          message: `"${key}" is not a key that ${HOSTS.clawhub.name} is known to read under ${path.join(".")}.`,
          hint: didYouMean(key, known) ?? `The keys are ${listWords(known, "and")}.`,
        };
      }
    }
  },
};
