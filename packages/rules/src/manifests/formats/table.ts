import type { ManifestHost } from "@skillpress/model/hosts/manifests";
import type { HostFormat } from "../shape.ts";
import { CLAUDE_CODE } from "./claude-code.ts";
import { CODEX } from "./codex.ts";
import { COPILOT } from "./copilot.ts";
import { CURSOR } from "./cursor.ts";
import { GEMINI } from "./gemini.ts";

/** A file that several hosts read equally well is judged by the first of them. */
export const FORMATS: Record<ManifestHost, HostFormat> = {
  "claude-code": CLAUDE_CODE,
  codex: CODEX,
  cursor: CURSOR,
  gemini: GEMINI,
  copilot: COPILOT,
};
