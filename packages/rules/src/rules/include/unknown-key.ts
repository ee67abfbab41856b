import { nearest } from "@skillpress/model/suggest";
import { skillFile } from "../../example-files.ts";
import { activeExtensions, protocolKeys, undeclaredKeys } from "../../protocol/extensions.ts";
import { TRIGGERS } from "../../protocol/header-examples.ts";
import type { Rule } from "../../rule.ts";
import { keyPosition } from "../../skills/skill-fields.ts";

const TRIGGER_KEYS = ["always", "files", "request", "any", "all", "reason"];

export const rule: Rule = {
  id: "include/unknown-key",
  severity: "warning",
  summary: "A skill whose `triggers` is a mapping has only the protocol's keys and declared extras.",
  explanation:
    "The header is closed: `name`, `description`, `triggers`, `requires`, `runtime`, `version`, `draft`, `ondemand` and `errata`. Any other key, a host's too, is declared by naming it in code style in the same `SKILL.md`, or with `--allow-extra`. Skills that do not use `include` are left alone.",
  examples: {
    failing: [
      { files: skillFile(`${TRIGGERS}\nowner: platform`) },
      { files: skillFile(`${TRIGGERS}\nreason: Releases are risky.`) },
    ],
    passing: [
      { files: skillFile(`${TRIGGERS}\nowner: platform`, "`owner` names the team to ask.") },
      { files: skillFile(`${TRIGGERS}\nlicense: MIT`), options: { allowExtra: ["license"] } },
      { files: skillFile(`${TRIGGERS}\nerrata: [setext]`) },
      { files: skillFile("triggers: [deploy]\nargument-hint: target") },
    ],
  },
  *checkFile(file, repo) {
    if (!activeExtensions(file, repo).has("include")) return;
    const allowed = protocolKeys(file, repo);
    for (const key of undeclaredKeys(file, repo)) {
      yield {
        at: keyPosition(file, key),
        message: `"${key}" is neither a key of the include header nor a declared extra.`,
        hint: hintFor(key, allowed),
      };
    }
  },
};

function hintFor(key: string, allowed: ReadonlySet<string>): string {
  if (TRIGGER_KEYS.includes(key)) return "Indent it under `triggers`.";
  const meant = nearest(key, allowed);
  if (meant) return `Did you mean "${meant}"?`;
  return `Remove it, or declare it: write \`${key}\` in this file's text, or pass \`--allow-extra ${key}\`.`;
}
