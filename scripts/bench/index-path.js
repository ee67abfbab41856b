import { readFileSync } from "node:fs";
import { join } from "node:path";
import { XMLParser } from "fast-xml-parser";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

const GIST_WORDS = 3;
const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
  isArray: (name) => name === "cluster" || name === "atom",
});

/** Follows every href of a build, and notes for each atom the sub-indexes that a reader opens to see it listed. */
export function walkIndex(out) {
  const read = (path) => readFileSync(join(out, path), "utf8");
  const { atoms } = JSON.parse(read("manifest.json"));
  const files = [{ path: "_index.xml", tokens: 0, opened: 0 }];
  const ways = new Map();
  for (const file of files) {
    const xml = read(file.path);
    file.size = countTokens(xml, { disallowedSpecial: new Set() });
    file.clusters = parser.parse(xml).prime_index.cluster ?? [];
    const way = file === files[0] ? file : { tokens: file.tokens + file.size, opened: file.opened + 1 };
    for (const cluster of file.clusters) {
      for (const { id } of cluster.atom ?? []) ways.set(id, way);
      for (const { href } of [cluster, ...(cluster.atom ?? [])])
        if (href) files.push({ path: href, tokens: way.tokens, opened: way.opened });
    }
  }
  return { atoms, read, ways, root: files[0] };
}

/** The share of skills that the root shows with a few words beside the id or name. */
export function gistShare({ atoms, root }) {
  const gists = new Map();
  for (const cluster of root.clusters) {
    for (const atom of cluster.atom ?? []) gists.set(atom.id, atom["#text"]);
    for (const [, name, gist] of (cluster["#text"] ?? "").matchAll(/^(\S+): (.+)$/gm)) gists.set(name, gist);
  }
  const skills = atoms.filter(({ role }) => role === "skill");
  const wordsOf = ({ id }) => (gists.get(id) ?? gists.get(id.split("/")[1]) ?? "").split(" ").length;
  return skills.filter((skill) => wordsOf(skill) >= GIST_WORDS).length / skills.length;
}

/** Each atom of a skill, or of an agent or command, that has no sections of its own. */
export function passagesOf({ atoms }, isWanted) {
  const byId = new Map(atoms.map((atom) => [atom.id, atom]));
  const ownerOf = (atom) => (atom.parent ? ownerOf(byId.get(atom.parent)) : atom);
  const split = new Set(atoms.filter(({ role }) => role === "section").map(({ parent }) => parent));
  return atoms.filter((atom) => !split.has(atom.id) && isWanted(ownerOf(atom)));
}

/** For each needle of each request, the smallest passage of its skill that holds it. */
export function neededPassages(index, needs) {
  return needs.flatMap(({ skill, needles }) => {
    const passages = passagesOf(index, ({ id, role }) => role === "skill" && id.endsWith(`/${skill}`));
    passages.sort((a, b) => a.tokens.full - b.tokens.full);
    const holding = (needle) => passages.find(({ projection }) => index.read(projection.full).includes(needle));
    return [...new Set(needles.flatMap((needle) => holding(needle) ?? []))];
  });
}
