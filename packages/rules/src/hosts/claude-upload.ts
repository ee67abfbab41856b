import { SPEC } from "./spec.ts";

/** claude.ai and the Skills API, as of late 2026. */
export const CLAUDE_UPLOAD = {
  name: "claude.ai",
  /** Any other key is refused. */
  keys: SPEC.keys,
  refusedInDescription: /<[^<>]{1,40}>|[<>]/,
};
