import type { Location } from "@skillpress/model/diagnostic";
import type { Findings } from "./findings.ts";

/** Reports each `${…}` that is left in a server's settings and that `isFilledIn` does not vouch for. */
export function reportUnfilled(settings: unknown, at: Location, findings: Findings, isFilledIn?: RegExp): void {
  for (const left of new Set(JSON.stringify(settings).match(/\$\{[^}]+\}/g))) {
    if (isFilledIn?.test(left)) continue;
    findings.add("warning", at, "not-expressible", `${findings.host} does not fill in ${left} for an MCP server.`);
  }
}
