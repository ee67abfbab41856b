import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { listWords } from "@skillpress/model/text";
import type { DomainHooks } from "@skillpress/runtime/hooks/hooks";
import { explain, LiveBuild } from "./live-build.ts";
import { registerResources } from "./resources.ts";
import { AnsweringTransport } from "./stdio.ts";
import { primeQuery } from "./tools/prime-query.ts";
import { primeRead } from "./tools/prime-read.ts";
import { primeResolve } from "./tools/prime-resolve.ts";
import { primeValidate } from "./tools/prime-validate.ts";

const INSTRUCTIONS =
  "A library of skills, rules and reference notes, cut into small atoms. Before a task that it may cover, call " +
  "prime_resolve with the task, then load the hits with prime_read. Use prime_query to browse. " +
  "Results already include all that they depend on.";

interface ServeOptions {
  dir: string;
  version: string;
  hooks?: readonly DomainHooks[];
  /** Takes messages for a person. It must not write to stdout, which carries the protocol. */
  log: (message: string) => void;
}

/** Serves a build folder on stdin and stdout, until stdin ends. The folder need not hold a build yet. */
export function serve({ dir, version, hooks = [], log }: ServeOptions): void {
  const live = new LiveBuild(dir, hooks);
  const report = (error: unknown): void => log(explain(error));
  try {
    const { build } = live.answer((served) => served);
    const served = [...(build.own ? [build.dir] : []), ...build.packs.map(({ name }) => name)];
    log(`Serving ${listWords(served, "and")} over MCP on stdio.`);
    for (const warning of build.warnings) log(warning);
  } catch (error) {
    log(`${explain(error)} The server is running, and will pick the build up.`);
  }

  serveStdio(
    () => {
      const mcp = new McpServer({ name: "skillpress", version }, { instructions: INSTRUCTIONS });
      for (const register of [primeQuery, primeResolve, primeRead]) register(mcp, live);
      if (hooks.some((plugin) => plugin.validateOutput)) primeValidate(mcp, live);
      registerResources(mcp, live);
      live.onChange = () => void mcp.server.sendResourceListChanged().catch(report);
      return mcp;
    },
    { onerror: report, transport: new AnsweringTransport() },
  );
}
