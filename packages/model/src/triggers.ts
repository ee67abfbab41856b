import { isRecord } from "./collections.ts";
import { didYouMean } from "./suggest.ts";

/** As the manifest records them: the mapping as its author wrote it, or a plain list of phrases. */
export type WrittenTriggers = Record<string, unknown> | string[];

/** A header that one skill keeps for another, so that the other's file need not be read. */
export interface OnDemandEntry {
  name: string;
  triggers?: WrittenTriggers;
  runtime?: true;
  requires?: string[];
}

export type Trigger =
  | { type: "always" }
  | { type: "files"; probe: string }
  | { type: "globs"; globs: string[] }
  | { type: "request"; phrases: string[] }
  | { type: "any" | "all"; of: Trigger[] };

/** A departure from the grammar. */
interface TriggerFault {
  /** The keys and list positions that lead to it from `triggers`. */
  path: (string | number)[];
  message: string;
  hint: string;
}

const KEYS = ["always", "files", "request", "any", "all", "reason"];
/** Far beyond any real header, and far within the stack. */
const MAX_DEPTH = 100;
/** An `any` of nothing. What cannot be read stands as this, so that it never loosens an `all`. */
const NEVER: Trigger = { type: "any", of: [] };

/** Reads what it can, and lists what breaks the grammar. A list of phrases is one `request`. */
export function parseTriggers(written: WrittenTriggers): { trigger: Trigger; faults: TriggerFault[] } {
  const faults: TriggerFault[] = [];
  const trigger = Array.isArray(written) ? request(written) : parseNode("any", written, [], faults);
  return { trigger, faults };
}

/** The globs of a host's rule. They are no part of the grammar that authors write. */
export function globsOf(written: WrittenTriggers | undefined): string[] {
  const globs = isRecord(written) ? written.globs : undefined;
  return Array.isArray(globs) ? globs.filter((glob) => typeof glob === "string") : [];
}

function parseNode(type: "any" | "all", value: unknown, path: TriggerFault["path"], faults: TriggerFault[]): Trigger {
  if (path.length > MAX_DEPTH) {
    faults.push({ path, message: `Triggers nest more than ${MAX_DEPTH} levels deep.`, hint: "Flatten them." });
    return NEVER;
  }
  const hint = "Put `always`, `files`, `request`, `any` or `all` under it, as keys.";
  if (!isRecord(value)) {
    faults.push({ path, message: `\`${path.join(".")}\` is not a mapping.`, hint });
    if (!Array.isArray(value) || value.length === 0) return NEVER;
    return { type, of: value.map((item, index) => parseNode("any", item, [...path, index], faults)) };
  }
  const entries = Object.entries(value).filter(([key]) => key !== "reason");
  if (entries.length > 0) return { type, of: entries.map(([key, item]) => parseEntry(key, item, path, faults)) };
  // A header with only a reason is how a skill says that it never loads by itself.
  if (path.length > 0) faults.push({ path, message: `\`${path.join(".")}\` holds no condition.`, hint });
  return NEVER;
}

function parseEntry(key: string, value: unknown, parent: TriggerFault["path"], faults: TriggerFault[]): Trigger {
  const path = [...parent, key];
  const refuse = (message: string, hint: string): Trigger => {
    faults.push({ path, message, hint });
    return NEVER;
  };
  const isText = typeof value === "string" && value.trim() !== "";
  switch (key) {
    case "any":
    case "all":
      return parseNode(key, value, path, faults);
    case "always":
      if (/^(?:true|yes|on)$/i.test(String(value))) return { type: "always" };
      if (/^(?:false|no|off)$/i.test(String(value))) return NEVER;
      return refuse("`always` is neither true nor false.", "Write `always: true`, or remove it.");
    case "files":
      if (isText) return { type: "files", probe: value.trim() };
      return refuse("`files` is not a shell command.", "Write one probe, such as `test -f package.json`.");
    case "request":
      if (isText || (Array.isArray(value) && value.length > 0)) return request([value].flat());
      return refuse("`request` holds no phrases.", "List words and phrases, with commas between them.");
    default:
      return refuse(
        `"${key}" is not part of the trigger grammar.`,
        didYouMean(key, KEYS) ?? "Use `always`, `files`, `request`, `any`, `all` or `reason`.",
      );
  }
}

function request(items: readonly unknown[]): Trigger {
  const phrases = items.flatMap((item) => (typeof item === "string" ? item.split(/[,;\n，、；]/) : []));
  return { type: "request", phrases: phrases.flatMap((phrase) => phrase.trim() || []) };
}
