import { serve } from "@skillpress/mcp/serve";
import { harmless } from "../../print/terminal.ts";
import type { ExitCode } from "../define.ts";

/** Set by the bundler, from package.json. */
declare const SKILLPRESS_VERSION: string;

export function run({ dir }: { dir: string }): ExitCode {
  serve({ dir, version: SKILLPRESS_VERSION, log: (message) => console.error(harmless(message)) });
  return 0;
}
