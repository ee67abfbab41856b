import type { Atom, LineRange } from "../atom.ts";
import { isRecord } from "../collections.ts";
import { SkillpressError } from "../error.ts";
import { MANIFEST_FILE } from "../layout.ts";
import { orNothing } from "../or-nothing.ts";

export const MANIFEST_FORMAT = 1;
/** A build in the packed layout. The newest format that this version reads. */
export const PACKED_FORMAT = 2;
export const TOKENIZER = "o200k_base";

/** A compiled Markdown file. */
export interface ManifestFile {
  path: string;
  /** The id of the file's own atom. */
  atom: string;
  /** Every heading slug and marker, with the lines that it addresses. */
  anchors: Record<string, LineRange>;
}

export interface Manifest {
  format: number;
  name: string;
  version: string;
  tokenizer: string;
  atoms: Atom[];
  files: ManifestFile[];
}

/** One atom or file per line, so that `grep` and `diff` work on it. It comes in parts, which are mostly the lines given. */
export function writeManifest(
  { atoms: _, files: __, ...head }: Manifest,
  atomLines: readonly Uint8Array[],
  fileLines: readonly Uint8Array[],
): Uint8Array[] {
  const parts: Uint8Array[] = [Buffer.from(`${JSON.stringify(head).slice(0, -1)},\n"atoms":[`)];
  return parts.concat(asList(atomLines), Buffer.from('\n],\n"files":['), asList(fileLines), Buffer.from("\n]}\n"));
}

/** With the comma and line end before it. */
export function writeManifestLine(entry: Atom | ManifestFile): Uint8Array {
  return Buffer.from(`,\n${JSON.stringify(entry)}`);
}

function asList(lines: readonly Uint8Array[]): Uint8Array[] {
  return lines.map((line, index) => (index === 0 ? line.subarray(1) : line));
}

/** For the `prime` layout. `loadManifest` takes either. */
export function readManifest(text: string): Manifest {
  const manifest = parseJson(text);
  if (!isRecord(manifest) || typeof manifest.format !== "number") throw damagedBuild(`${MANIFEST_FILE} is unreadable`);
  refuseNewerFormat(MANIFEST_FILE, manifest.format, PACKED_FORMAT);
  const { atoms, files } = manifest;
  if (!Array.isArray(atoms) || !atoms.every(isAtom) || !Array.isArray(files) || !files.every(isFile)) {
    throw damagedBuild(`${MANIFEST_FILE} lacks fields that every build writes`);
  }
  return manifest as unknown as Manifest;
}

export function isAtom(atom: unknown): atom is Atom {
  if (!isRecord(atom) || typeof atom.id !== "string") return false;
  return isRecord(atom.tokens) && isRecord(atom.projection) && isRecord(atom.source) && Array.isArray(atom.edges);
}

export function isFile(file: unknown): boolean {
  return isRecord(file) && typeof file.path === "string" && isRecord(file.anchors);
}

export function parseJson(text: string): unknown {
  return orNothing(() => JSON.parse(text));
}

export function damagedBuild(
  cause: string,
  hint = "Run `skillpress build` again, or fetch a fresh copy.",
): SkillpressError {
  return new SkillpressError("damaged-build", `The build is damaged: ${cause}.`, { hint });
}

export function refuseNewerFormat(file: string, found: number, supported: number): void {
  if (found <= supported) return;
  throw new SkillpressError("newer-format", `${file} has format ${found}; this Skillpress reads up to ${supported}.`, {
    hint: "Upgrade Skillpress.",
  });
}
