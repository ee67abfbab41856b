import { markdownOf } from "./tree.js";
import { seeded, vocabulary, WORD } from "./words.js";

const PLUGIN = ".claude-plugin/plugin.json";
/** Words that decide what goes into a projection. */
const KEPT_WORDS = new Set(["must", "never", "always", "when"]);
/** Headings, fences and link definitions: ids, kinds and anchors come from them. */
const KEPT_LINE = /^\s*(#{1,6} |```|~~~|\[[^\]]+\]:)/;
/** Part of a path, a link, a tag or a renamed skill. */
const KEPT_RUN = /[/#<]|\]\(|\.\w|-\d/;
/** A folder, or a name in backticks or with hyphens: prose names a skill to say whose file a path means. */
const MENTION = /(?<![\w.-])(?:[\w.-]+(?=[/`])|\w+(?:-\w+)+)/g;
const FRONTMATTER = /^---\r?\n.*?\n---/s;
const FIELD_WITH_SKILL_NAMES = /(?<=^(?:name|skills|requires):).*(?:\r?\n[ \t].*)*/gm;

/**
 * Reworded copies of a corpus, as `[path, content]` pairs. Each word gives way to one about as frequent, and to another
 * in each copy, so a copy costs what the original does and has prose and code of its own.
 */
export function* multiply(files, copies, seed = 1) {
  const words = vocabulary(markdownOf(files)).filter((word) => !KEPT_WORDS.has(word));
  const rings = shuffledRings(words, copies + 1, seeded(seed));
  const hasPlugins = files.some(([path]) => path.endsWith(PLUGIN));
  const skills = new Set(files.flatMap(([path]) => /[^/]+(?=\/SKILL\.md$)/.exec(path) ?? []));
  for (let copy = 1; copy <= copies; copy++) {
    const swaps = new Map(rings.flatMap((ring) => ring.map((word, at) => [word, ring[(at + copy) % ring.length]])));
    const rename = (name) => (skills.has(name) ? `${name}-${copy}` : name);
    // A plugin's name is the scope of its ids.
    if (!hasPlugins) yield [`copy-${copy}/${PLUGIN}`, JSON.stringify({ name: `copy-${copy}` })];
    for (const [path, content] of files) {
      const target = `copy-${copy}/${path.replace(/[^/]+(?=\/)/g, rename)}`;
      if (path.endsWith(".md")) yield [target, reword(renameSkills(String(content), rename), swaps)];
      else if (path.endsWith(PLUGIN)) yield [target, renamePlugin(JSON.parse(content), copy)];
      else yield [target, content];
    }
  }
}

function renameSkills(text, rename) {
  const inField = (value) => value.replace(/[\w.-]+/g, rename);
  return text.replace(FRONTMATTER, (yaml) => yaml.replace(FIELD_WITH_SKILL_NAMES, inField)).replace(MENTION, rename);
}

function renamePlugin(plugin, copy) {
  return JSON.stringify({ ...plugin, name: `${plugin.name}-${copy}` });
}

/** Cuts a list into groups of at least `size` neighbours, each in random order. */
function shuffledRings(words, size, random) {
  const count = Math.max(1, Math.floor(words.length / size));
  return Array.from({ length: count }, (_, index) =>
    words
      .slice(index * size, index === count - 1 ? undefined : (index + 1) * size)
      .map((word) => ({ word, place: random(1e9) }))
      .sort((a, b) => a.place - b.place)
      .map(({ word }) => word),
  );
}

function reword(text, swaps) {
  const swapWord = (word) => {
    const other = swaps.get(word.toLowerCase()) ?? word;
    return word[0] < "a" ? other[0].toUpperCase() + other.slice(1) : other;
  };
  const swapLine = (line) => line.replace(/\S+/g, (run) => (KEPT_RUN.test(run) ? run : run.replace(WORD, swapWord)));
  const [frontmatter = ""] = FRONTMATTER.exec(text) ?? [];
  const head = frontmatter.replace(/(?<=^description:).*(\r?\n[ \t].*)*/m, swapLine);
  return head + text.slice(frontmatter.length).replace(/.+/g, (line) => (KEPT_LINE.test(line) ? line : swapLine(line)));
}
