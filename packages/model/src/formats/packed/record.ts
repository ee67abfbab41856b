import type { Atom } from "../../atom.ts";
import { isRecord } from "../../collections.ts";
import { isVerb } from "../../verbs.ts";
import type { PackedText } from "./text.ts";

/* A reader seeks in a shard without hashing it, so each entry's shape is checked before anything relies on it. */
type Check = (value: unknown) => boolean;

const text: Check = (value) => typeof value === "string";
const count: Check = (value) => Number.isSafeInteger(value) && (value as number) >= 0;
const range: Check = (value) => Array.isArray(value) && value.length === 2 && value.every(count);

function optional(check: Check): Check {
  return (value) => value === undefined || check(value);
}

function listOf(check: Check): Check {
  return (value) => Array.isArray(value) && value.every(check);
}

function fields(checks: Record<string, Check>): Check {
  const entries = Object.entries(checks);
  return (value) => isRecord(value) && entries.every(([key, check]) => check(value[key]));
}

const texts = listOf(text);
const triggers = optional((value) => isRecord(value) || Array.isArray(value));
const pieces = listOf((piece) => text(piece) || range(piece));

const edge = fields({
  type: (value) => typeof value === "string" && isVerb(value),
  target: text,
  label: optional(text),
  when: optional(text),
  evidence: optional(fields({ file: text, line: count, text })),
});

const contract = fields({
  "must-include": texts,
  "must-avoid": texts,
  "conditionally-required": listOf(fields({ when: text, include: texts })),
});

export const isAtomRecord = fields({
  id: text,
  name: text,
  version: text,
  domain: text,
  description: text,
  tags: optional(texts),
  content_hash: text,
  tokens: fields({ summary: count, core: count, full: count }),
  source: fields({ path: text, lines: range, anchor: optional(text) }),
  copies: optional(texts),
  edges: listOf(edge),
  contract: optional(contract),
  cards: optional(
    listOf(fields({ anchor: text, what: text, problem: text, use_when: text, avoid_when: text, expected: text })),
  ),
  libraries: optional(texts),
  triggers,
  ondemand: optional(listOf(fields({ name: text, triggers, requires: optional(texts) }))),
}) as (value: unknown) => value is Atom;

export const isTextRecord = fields({ summary: optional(text), head: text, full: pieces, core: optional(pieces) }) as (
  value: unknown,
) => value is PackedText;

export const isFileList = listOf(
  fields({
    path: text,
    atom: text,
    subject: text,
    anchors: (value) => isRecord(value) && Object.values(value).every(range),
  }),
);
