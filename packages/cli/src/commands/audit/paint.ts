import type { AuditFinding, Verdict } from "@skillpress/guidance/audit/result";
import type { Style } from "../../print/terminal.ts";

const COLOURS = { red: "red", amber: "yellow", green: "green", blocker: "red", medium: "yellow", low: "blue" } as const;

export function paint(level: Verdict | AuditFinding["priority"], text: string, style: Style): string {
  return style[COLOURS[level]](text);
}
