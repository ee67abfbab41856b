import type { Rule } from "@skillpress/rules/rule";
import { type AuditSettings, isAuditRule, withSettings } from "./audit-rule.ts";
import { PLATFORM_RULES, READING_RULES } from "./borrowed.ts";

/** A platform's rule takes the place of the audit's milder finding about the same value. */
const TWINS: Record<string, string> = {
  "skill/invalid-name": "audit/invalid-name",
  "skill/description-too-long": "audit/description-too-long",
};

/** Every rule stays known, since comments and the configuration may name any. Only the audit's still look. */
export function chooseRules(rules: readonly Rule[], settings: AuditSettings, forPlatform: boolean): Rule[] {
  return rules.map((rule) => {
    if (isAuditRule(rule) && (settings.readme || rule.criterion !== "readme"))
      return { ...withSettings(rule, settings), offByDefault: undefined };
    if (rule.id in READING_RULES || (forPlatform && rule.id in PLATFORM_RULES))
      return { ...rule, supersedes: [TWINS[rule.id] ?? []].flat(), ...(!forPlatform && { severityUnder: undefined }) };
    return { ...rule, checkFile: undefined, checkRepo: undefined };
  });
}
