/** A key's text, and where its line is in the YAML, counting from 0. */
export interface SimpleEntry {
  value: string;
  row: number;
}

const PLAIN = String.raw`[a-z\d\u00c0-\ud7ff](?:[^\n:#]|:(?=[^ \n])|(?<! )#)*(?<! )`;
const QUOTED = String.raw`"([^"\\\n]*)"`;
const FOLDED = String.raw`>(-?)((?:\n  [^ \n][^\n]*)+)`;
const ENTRY = new RegExp(String.raw`([a-z][\w-]{0,99}): (?:(${PLAIN})|${QUOTED}|${FOLDED})\n`, "iy");
const NOT_TEXT = /^(?:null|true|false)$/i;
const CONTROL = /[^\n -~\xa0-\uffff]/;

/**
 * Reads YAML in which every key has a piece of text that can be taken in only one way, as most frontmatter is. That
 * takes a tenth of the parser's time. Returns nothing for any other YAML.
 */
export function readSimpleYaml(yaml: string): Map<string, SimpleEntry> | undefined {
  if (yaml === "" || CONTROL.test(yaml)) return undefined;
  const entries = new Map<string, SimpleEntry>();
  ENTRY.lastIndex = 0;
  for (let row = 0; ENTRY.lastIndex < yaml.length; row++) {
    const found = ENTRY.exec(yaml);
    if (!found) return undefined;
    const { 1: key = "", 2: plain, 3: quoted, 4: strips, 5: folded } = found;
    if (entries.has(key) || NOT_TEXT.test(key) || NOT_TEXT.test(plain ?? "")) return undefined;
    const below = folded?.split("\n  ").slice(1) ?? [];
    entries.set(key, { value: plain ?? quoted ?? below.join(" ") + (strips ? "" : "\n"), row });
    row += below.length;
  }
  return entries;
}
