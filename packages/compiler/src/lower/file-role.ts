import type { Role } from "@skillpress/model/atom";
import { FileReport } from "@skillpress/model/diagnostic";
import { KIND_NAMES } from "@skillpress/model/kinds";
import { findFrontmatter } from "@skillpress/model/markdown/frontmatter";
import type { Lines } from "@skillpress/model/markdown/lines";
import { nearest } from "@skillpress/model/suggest";
import { mendLookalikes } from "@skillpress/model/yaml-lookalikes";
import type { PathRole, PlainRole } from "../discover/place.ts";
import { type Frontmatter, type FrontmatterPolicy, readFrontmatter } from "../parse/frontmatter.ts";
import { headerOf } from "./parsed-file.ts";
import { readCards } from "./read-cards.ts";
import { declaredKind } from "./read-declaration.ts";
import type { Naming } from "./unit.ts";
import { textOf } from "./values.ts";

export interface FileHead {
  /** Absent when the file is no source. */
  role?: Role;
  frontmatter?: Frontmatter;
  /** The id in frontmatter that could not be read. Knowing it spares an error at everything that names it. */
  salvagedId?: string;
  naming?: Naming;
}

const ATOM_ID = /^id:\s*["'“]?@/m;
const WRAPPED_LINES = 10;

const AS_TEXT: FrontmatterPolicy = {
  expected: false,
  severity: "warning",
  consequence: "It stays in the body as text.",
};
const POLICIES: Partial<Record<Role, FrontmatterPolicy>> = {
  skill: { expected: true, severity: "error", consequence: "Hosts skip such a skill." },
  agent: { expected: true, severity: "error", consequence: "A host that loads such an agent gives it every tool." },
  atom: { expected: false, severity: "error", consequence: "The atom's fields and edges would be lost." },
};

/** Reads the frontmatter, and settles what the file is. */
export function readHead(lines: Lines, job: { role: PathRole; plainRole?: PlainRole }, report: FileReport): FileHead {
  const { role: pathRole, plainRole } = job;
  const role = pathRole === "rule" ? "document" : pathRole;
  if (plainRole === undefined || role === "other") return readHeadAs(lines, role, report);

  const plainReport = new FileReport(report.file);
  const plain = plainRole === "none" ? {} : readHeadAs(lines, plainRole, plainReport);
  if (plain.role) {
    report.diagnostics.push(...plainReport.diagnostics);
    return plain.role === "atom" ? plain : { ...plain, role, naming: "as-document" };
  }
  const frontmatter = readFrontmatter(lines, AS_TEXT, report);
  return { role, naming: "last", ...(frontmatter !== "unreadable" && { frontmatter }) };
}

function readHeadAs(lines: Lines, pathRole: Exclude<PathRole, "rule">, report: FileReport): FileHead {
  const isHosted = pathRole !== "document" && pathRole !== "other";
  // Below a title or inside a fence, only an atom's id shows that frontmatter is more than an example.
  const mayBeWrapped = pathRole === "other" && ATOM_ID.test(lines.slice([1, WRAPPED_LINES]));
  const raw = isHosted ? "" : rawFrontmatter(lines, mayBeWrapped);
  if (pathRole === "other" && !/^ *["']?(?:kind|index)["']? *:|^\{/im.test(raw)) return {};

  // The raw text tells a typed atom even when its YAML is broken.
  const rawValue = (key: string): string | undefined =>
    new RegExp(`^${key}:[ \\t]*["']?([^\\s"']+)["']? *(?:#.*)?$`, "m").exec(raw)?.[1];
  const looksTyped = declaredKind({ kind: rawValue("kind") ?? null }) !== undefined && !rawValue("apiVersion");
  const policy = POLICIES[looksTyped ? "atom" : (pathRole as Role)] ?? AS_TEXT;
  const frontmatter = readFrontmatter(
    lines,
    looksTyped && mayBeWrapped ? { ...policy, expected: true } : policy,
    report,
  );
  if (isHosted) return { role: pathRole, ...(frontmatter !== "unreadable" && { frontmatter }) };
  if (frontmatter === "unreadable") {
    if (looksTyped) return { role: "atom", salvagedId: rawValue("id") };
    return pathRole === "document" || /^\s*- +anchor:/m.test(raw) ? { role: "document" } : {};
  }
  if (declaredKind(frontmatter?.data)) return { role: "atom", frontmatter };
  const isMisspelt = frontmatter !== undefined && reportMisspeltKind(frontmatter, report);
  const isDocument = pathRole === "document" || isMisspelt || readCards(headerOf(frontmatter)).length > 0;
  return isDocument ? { role: "document", frontmatter } : {};
}

function rawFrontmatter(lines: Lines, mayBeWrapped: boolean): string {
  const range = findFrontmatter(lines, mayBeWrapped);
  if (range === "unclosed") return lines.text.split("\n\n", 1)[0] ?? "";
  return range ? mendLookalikes(lines.slice(range.lines)).yaml : "";
}

function reportMisspeltKind({ data, locate }: Frontmatter, report: FileReport): boolean {
  const kind = "apiVersion" in data ? undefined : textOf(data.kind);
  if (kind === undefined) return false;
  const meant = nearest(kind, KIND_NAMES, kind.length > 6 ? 2 : 1);
  const hasAtomId = textOf(data.id)?.startsWith("@");
  // `kind: test` is one letter from nothing in particular; an atom's id, or a description, shows the intent.
  if (!hasAtomId && !(meant && data.description)) return false;
  report.add("warning", locate("kind"), {
    rule: "atom/unknown-kind",
    message: `"${kind}" is not one of the 28 kinds, so the file is compiled as a document.`,
    hint: meant ? `Did you mean "${meant}"?` : `The kinds are ${KIND_NAMES.join(", ")}.`,
  });
  return true;
}
