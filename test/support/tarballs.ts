import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { Header, type HeaderData, Pax } from "tar";

export interface Entry extends HeaderData {
  path: string;
  content?: string | Uint8Array;
}

export interface PackOptions {
  name?: string;
  version?: string;
  description?: string;
  dependencies?: Record<string, string>;
  /** By path under `compiled/`. They are listed in its `SHA256SUMS`. */
  files?: Record<string, string | Uint8Array>;
  /** Added as they are, after the rest. */
  extra?: Entry[];
}

export interface TestPack {
  name: string;
  version: string;
  tarball: Buffer;
  sha256: string;
  /** The `pack.yaml` that goes beside the tarball, with its hash. */
  manifest: string;
}

export const hashOf = (content: string | Uint8Array): string => createHash("sha256").update(content).digest("hex");

function blocksOf({ content = "", ...fields }: Entry): Buffer[] {
  const body = Buffer.from(content);
  const header = new Header({ type: "File", mode: 0o644, mtime: new Date(0), size: body.length, ...fields });
  const block = Buffer.alloc(512);
  const pax = header.encode(block) ? [new Pax({ path: fields.path }).encode()] : [];
  return [...pax, block, body, Buffer.alloc(-body.length & 511)];
}

/** A `.tar.gz` of exactly these entries, however wrong they are. */
export function tarball(entries: Entry[]): Buffer {
  return gzipSync(Buffer.concat([...entries.flatMap(blocksOf), Buffer.alloc(1024)]));
}

function packYaml({ name = "@kitchen", version = "1.0.0", description = "Recipes", dependencies = {} }: PackOptions) {
  const fields = { "prime-version": "1.0", name, version, description, atoms: 1, namespaces: [name], dependencies };
  return Object.entries(fields)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join("");
}

function packEntries(options: PackOptions): Entry[] {
  const files = Object.entries(options.files ?? { "notes.md": `# Notes ${options.version ?? "1.0.0"}\n` });
  return [
    { path: "pack.yaml", content: packYaml(options) },
    { path: "compiled/SHA256SUMS", content: files.map(([path, content]) => `${hashOf(content)}  ${path}\n`).join("") },
    ...files.map(([path, content]) => ({ path: `compiled/${path}`, content })),
    ...(options.extra ?? []),
  ];
}

function described(options: PackOptions, bytes: Buffer): TestPack {
  const { name = "@kitchen", version = "1.0.0" } = options;
  const sha256 = hashOf(bytes);
  return { name, version, tarball: bytes, sha256, manifest: `${packYaml(options)}sha256: "${sha256}"\n` };
}

/** A small valid pack, `@kitchen` 1.0.0 unless told otherwise. */
export function goodPack(options: PackOptions = {}): TestPack {
  return described(options, tarball(packEntries(options)));
}

/** 1 GiB of zeros in about 1 MB. Gzip members may follow one another, so one small member is repeated. */
function bomb(entries: Entry[]): Buffer {
  const head = [...entries, { path: "zeros", size: 1 << 30 }].flatMap(blocksOf);
  const mebibyte = gzipSync(Buffer.alloc(1 << 20));
  return Buffer.concat([gzipSync(Buffer.concat(head)), ...Array(1024).fill(mebibyte), tarball([])]);
}

/** Packs that must be refused, each with a true hash in its manifest, and with the code and words of the refusal. */
export function badPacks(options: PackOptions = {}): (TestPack & { fault: string; code: string; message: RegExp })[] {
  const entries = packEntries(options);
  const plus = (...extra: Entry[]): Buffer => tarball([...entries, ...extra]);
  const altered = entries.map((entry, index) => (index === 2 ? { ...entry, content: "altered" } : entry));
  const cases: [fault: string, bytes: Buffer, message: RegExp, code?: string][] = [
    ["a path with ..", plus({ path: "compiled/../../escaped" }), /has `\.\.`/],
    ["a long path with ..", plus({ path: `../${"x".repeat(200)}` }), /has `\.\.`/],
    ["an absolute path", plus({ path: "/skillpress-test/escaped" }), /absolute/],
    ["a drive path", plus({ path: "C:/skillpress-test/escaped" }), /absolute/],
    ["a backslash", plus({ path: "compiled\\..\\escaped" }), /backslash/],
    ["a symbolic link", plus({ path: "link", type: "SymbolicLink", linkpath: ".." }), /is a link/],
    ["a hard link", plus({ path: "link", type: "Link", linkpath: "pack.yaml" }), /is a link/],
    ["a device", plus({ path: "device", type: "CharacterDevice" }), /neither a file nor/],
    ["a repeated path", plus({ path: "pack.yaml", content: packYaml(options) }), /twice/],
    ["paths that differ in case", plus({ path: "a.md" }, { path: "A.md" }), /would overwrite/],
    ["a file used as a folder", plus({ path: "a" }, { path: "a/b" }), /twice/],
    ["a truncated gzip", plus().subarray(0, -6), /cut short/],
    ["bytes that are not gzip", Buffer.from("<html>Sign in</html>"), /not valid gzip/],
    ["no pack.yaml", tarball(entries.slice(1)), /no pack\.yaml/],
    ["an altered file", tarball(altered), /does not match/, "hash-mismatch"],
    ["a missing file", tarball(entries.slice(0, 2)), /is missing/, "hash-mismatch"],
    ["an excessive unpacked size", bomb(entries), /unpacks to over/, "tarball-too-large"],
  ];
  return cases.map(([fault, bytes, message, code = "invalid-tarball"]) => ({
    ...described(options, bytes),
    fault,
    code,
    message,
  }));
}
