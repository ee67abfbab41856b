import type { PackageFormat } from "../translate/format.ts";
import { claudeCode } from "./claude-code.ts";
import { claudeUpload } from "./claude-upload.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";

/** Where a repo has manifests for several hosts, the earlier host's is believed. */
export const FORMATS: readonly PackageFormat[] = [claudeCode, codex, cursor, gemini, copilot, opencode, claudeUpload];
