import type { TargetName } from "../options.ts";
import type { KeyTypes } from "./value-types.ts";

/** The Agent Skills specification, as of late 2026. */
export const SPEC = {
  name: "the Agent Skills specification",
  keys: {
    name: "string",
    description: "string",
    license: "string",
    compatibility: "string",
    metadata: "mapping",
    "allowed-tools": "string-or-list",
  } satisfies KeyTypes,
  characters: { name: 64, description: 1024, compatibility: 500 },
  advisedBody: { lines: 500, tokens: 5000 },
};

/** Claude Code is not among them: it needs no key at all, and has limits of its own. */
export const SPEC_TARGETS: TargetName[] = ["spec", "claude-upload", "codex", "clawhub", "skillhub"];
