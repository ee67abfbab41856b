import type { Trigger } from "@skillpress/model/triggers";
import { globMatcher, matchesEverything } from "./globs.ts";
import type { RequestText } from "./request.ts";

export type Verdict = { outcome: "no" } | { outcome: "yes" | "unknown"; reason: string };

export interface Evidence {
  request: RequestText;
  probe: (command: string) => Verdict;
  /** The workspace's files, shallowest first. */
  files: () => readonly string[];
}

export const NO: Verdict = { outcome: "no" };

/** The protocol's fixed order, which settles the reason given and which probes run. */
const ORDER: Record<Trigger["type"], number> = { always: 0, files: 1, globs: 1, any: 2, all: 2, request: 3 };

/** Three-valued: an unanswered probe matters only where the other conditions leave the result open. */
export function decide(trigger: Trigger, evidence: Evidence): Verdict {
  switch (trigger.type) {
    case "always":
      return { outcome: "yes", reason: "always" };
    case "files":
      return evidence.probe(trigger.probe);
    case "globs":
      return matchGlobs(trigger.globs, evidence);
    case "request": {
      const phrase = trigger.phrases.find((candidate) => evidence.request.has(candidate));
      return phrase === undefined ? NO : { outcome: "yes", reason: `request has "${phrase}"` };
    }
    default:
      return combine(trigger.type, trigger.of, evidence);
  }
}

function matchGlobs(globs: readonly string[], { request, files }: Evidence): Verdict {
  if (matchesEverything(globs)) return { outcome: "yes", reason: "applies to every file" };
  const matches = globMatcher(globs);
  const named = request.paths.find(matches);
  if (named) return { outcome: "yes", reason: `request names ${named}` };
  const present = files().find(matches);
  return present ? { outcome: "yes", reason: `workspace has ${present}` } : NO;
}

function combine(mode: "any" | "all", parts: readonly Trigger[], evidence: Evidence): Verdict {
  const decisive = mode === "any" ? "yes" : "no";
  const reasons: string[] = [];
  let unknown: Verdict | undefined;
  for (const part of [...parts].sort((a, b) => ORDER[a.type] - ORDER[b.type])) {
    const verdict = decide(part, evidence);
    if (verdict.outcome === decisive) return verdict;
    if (verdict.outcome === "yes") reasons.push(verdict.reason);
    if (verdict.outcome === "unknown") unknown ??= verdict;
  }
  return unknown ?? (mode === "any" ? NO : { outcome: "yes", reason: reasons.join(", and ") });
}
