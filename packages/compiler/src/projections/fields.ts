import { oneLine } from "@skillpress/model/text";
import { toMarkdown } from "mdast-util-to-markdown";
import type { FieldValue } from "./projectable.ts";

/** `name: value` as Markdown, with every value verbatim. Lists and mappings become nested bullets. */
export function renderField(name: string, value: FieldValue): string {
  const lines: string[] = [];
  const pending = [{ label: `${oneLine(name)}:`, value, indent: "" }];
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    const { label, value, indent } = entry;
    if (typeof value === "string") {
      lines.push(renderText(label, value, indent));
      continue;
    }
    if (indent === "" && Array.isArray(value) && value.length > 0 && value.every(isShortWord) && name !== "steps") {
      lines.push(`${label} ${value.join(", ")}`);
      continue;
    }
    lines.push(label);
    const numbered = indent === "" && name === "steps";
    const children: [string, FieldValue][] = Array.isArray(value)
      ? value.map((item, index) => [numbered ? `${index + 1}.` : "-", item])
      : Object.entries(value).map(([key, item]) => [`- ${oneLine(key)}:`, item]);
    for (const [marker, item] of children.reverse()) {
      pending.push({ label: indent + marker, value: item, indent: indent + (numbered ? "   " : "  ") });
    }
  }
  return lines.join("\n");
}

function isShortWord(value: FieldValue): boolean {
  return typeof value === "string" && value.length <= 32 && !/[,\n]/.test(value);
}

function renderText(label: string, value: string, indent: string): string {
  const text = value.trimEnd();
  if (!text.includes("\n") && !/^\s*(?:```|~~~)/.test(text)) return text ? `${label} ${text}` : label;
  if (!/```|~~~|<!--/.test(text)) return `${label}\n${text.replace(/^(?=.)/gm, indent)}`;
  // A longer fence around the value keeps its own fences, closed or not, from swallowing what follows.
  const fenced = toMarkdown({ type: "code", value: text }).trimEnd();
  return `${label}\n${fenced.replace(/^(?=.)/gm, indent)}`;
}

/** A value's words on one line. */
export function flattenValue(value: FieldValue): string {
  let line = "";
  const pending: [label: string, value: FieldValue][] = [["", value]];
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    const [label, item] = entry;
    line += label;
    if (typeof item === "string") line += item;
    else {
      const children = Object.entries(item).map(([key, child], index): [string, FieldValue] => [
        (index > 0 ? "; " : "") + (Array.isArray(item) ? "" : `${key}: `),
        child,
      ]);
      for (const child of children.reverse()) pending.push(child);
    }
  }
  return oneLine(line.replace(/`{3,}|~{3,}/g, " ")).replaceAll(".; ", "; ");
}
