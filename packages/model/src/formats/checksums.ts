import { sortTexts } from "../text.ts";

/** Writes what `sha256sum -c` reads, including its escapes for a backslash or line end in a name. */
export function writeChecksums(hashes: ReadonlyMap<string, string>): string {
  const lines = sortTexts([...hashes.keys()]).map((path) => {
    if (!/[\\\n\r]/.test(path)) return `${hashes.get(path)}  ${path}\n`;
    const escaped = path.replace(/[\\\n\r]/g, (found) => ({ "\n": "\\n", "\r": "\\r" })[found] ?? "\\\\");
    return `\\${hashes.get(path)}  ${escaped}\n`;
  });
  return lines.join("");
}

/** Path to hash. Lines that are not checksums are passed over. */
export function readChecksums(text: string): Map<string, string> {
  const hashes = new Map<string, string>();
  for (const [, escaped, hash = "", name = ""] of text.matchAll(/^\ufeff?(\\?)([0-9a-f]{64}) [ *]([^\r\n]+)/gm)) {
    const path = escaped ? name.replace(/\\(.)/g, (_, code: string) => ({ n: "\n", r: "\r" })[code] ?? code) : name;
    hashes.set(path, hash);
  }
  return hashes;
}
