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

/**
 * Follows every href of a build, and notes for each atom the sub-indexes that a reader opens to see it listed, and what
 * it then reads. A packed build takes its atoms from `primeOut`, the same repo in the other layout.
 */
export function walkIndex(out, primeOut = out) {
  const isPacked = out !== primeOut;
  const read = (path) => readFileSync(join(primeOut, path), "utf8");
  const open = (href) => {
    const [, path, first = 1, last] = /^(.*?)(?:#L(\d+)-L(\d+))?$/.exec(href);
    const lines = readFileSync(join(out, path), "utf8").split(/(?<=\n)/);
    return lines.slice(first - 1, last).join("");
  };
  const { atoms } = JSON.parse(read("manifest.json"));
  const files = [{ href: "_index.xml", tokens: 0, opened: 0 }];
  const ways = new Map();
  for (const file of files) {
    const xml = open(file.href);
    file.size = tokensIn(xml);
    const parsed = parser.parse(xml);
    file.clusters = (parsed.prime_index ?? parsed).cluster ?? [];
    const way = file === files[0] ? file : { tokens: file.tokens + file.size, opened: file.opened + 1 };
    const { tokens, opened } = way;
    const reach = (id, href) => ways.set(id, { tokens, opened, text: () => open(href) });
    // In the packed layout, only its own sub-index says where an atom with parts is.
    if (isPacked && file.owner) reach(file.owner, file.clusters[0].source);
    for (const cluster of file.clusters) {
      if (cluster.href) files.push({ href: cluster.href, tokens, opened });
      for (const { id, href } of cluster.atom ?? []) {
        if (href?.startsWith("index/")) files.push({ href, tokens, opened, owner: id });
        reach(id, isPacked ? (href.startsWith("#") ? cluster.source : "") + href : `${id}/chunks/full.md`);
      }
    }
  }
  return { atoms, read, ways, root: files[0] };
}

export function tokensIn(text) {
  return countTokens(text, { disallowedSpecial: new Set() });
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
