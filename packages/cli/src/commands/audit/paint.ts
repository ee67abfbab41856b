import type { AuditFinding, Verdict } from "@skillpress/guidance/audit/result";
import { displayWidth, type Style } from "../../print/terminal.ts";

const COLOURS = { red: "red", amber: "yellow", green: "green", blocker: "red", medium: "yellow", low: "blue" } as const;

export function paint(level: Verdict | AuditFinding["priority"], text: string, style: Style): string {
  return style[COLOURS[level]](text);
}

/** Pads by terminal columns, of which a Chinese character takes two. */
export function pad(text: string, width: number, side: "left" | "right" = "right"): string {
  const gap = " ".repeat(Math.max(0, width - displayWidth(text)));
  return side === "left" ? gap + text : text + gap;
}
