import { serve } from "@skillpress/mcp/serve";
import { domainHooks, type HookOptions } from "../../plugins/domain-hooks.ts";
import { harmless } from "../../print/terminal.ts";
import { VERSION } from "../../version.ts";
import type { ExitCode } from "../define.ts";

export async function run(options: HookOptions): Promise<ExitCode> {
  const hooks = await domainHooks(options);
  serve({ dir: options.dir, hooks, version: VERSION, log: (message) => console.error(harmless(message)) });
  return 0;
}
