import { serve } from "@skillpress/mcp/serve";
import { harmless } from "../../print/terminal.ts";
import { VERSION } from "../../version.ts";
import type { ExitCode } from "../define.ts";

export function run({ dir }: { dir: string }): ExitCode {
  serve({ dir, version: VERSION, log: (message) => console.error(harmless(message)) });
  return 0;
}
