import { wrongUsage } from "@skillpress/model/error";
import type { CommonOptions } from "./define.ts";

/** Settles `--json` against `--format`. SARIF is JSON too, so those two agree. */
export function chosenFormat<Format extends string>({
  json,
  format,
}: CommonOptions & { format?: Format }): Format | "text" | "json" {
  if (format === undefined) return json ? "json" : "text";
  if (!json || format === "json" || format === "sarif") return format;
  throw wrongUsage(`--json cannot go with --format ${format}.`, "Drop one.");
}
