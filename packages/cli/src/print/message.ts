import type { Severity } from "@skillpress/model/diagnostic";
import { harmless, styleFor } from "./terminal.ts";

export const SEVERITY_COLOURS = { error: "red", warning: "yellow", note: "blue" } as const;

/** A labelled line on stderr, for what is no part of the result and has no place in a file. */
export function printMessage(severity: Severity, message: string): void {
  const label = styleFor(process.stderr)[SEVERITY_COLOURS[severity]](severity);
  process.stderr.write(`${label}: ${harmless(message)}\n`);
}
