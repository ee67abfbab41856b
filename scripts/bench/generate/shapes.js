// Repos of awkward shapes, as `[path, content]` pairs. Each takes a size and a vocabulary.
import { seeded } from "./words.js";

const INCLUDES_PER_ATOM = 10;
const AVOIDS_PER_ATOM = 3;

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const idOf = (index) => `@shape/atom-${index}`;

function writer(words) {
  const random = seeded(1);
  // The nested draw favours the frequent words, as real text does.
  const phrase = (length) => times(length, () => words[random(1 + random(words.length))]).join(" ");
  return { random, phrase };
}

function atom(index, phrase, fields) {
  const all = { id: idOf(index), version: "1.0.0", description: `${phrase(10)}.`, ...fields };
  const yaml = Object.entries(all).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  return [`atoms/${Math.floor(index / 100)}/atom-${index}.md`, `---\n${yaml.join("")}---\n\n${phrase(30)}.\n`];
}

function skill(body) {
  return [["skills/large/SKILL.md", `---\nname: large\ndescription: A large file.\n---\n\n# Large\n\n${body}\n`]];
}

/** Each atom requires the next. */
export function requiresChain(count, words) {
  const { phrase } = writer(words);
  return times(count, (index) =>
    atom(index, phrase, { kind: "method", steps: [phrase(5)], requires: index + 1 < count ? [idOf(index + 1)] : [] }),
  );
}

/** A tenth of the atoms are there to be avoided. The rest have sound contracts, whose closures hold every later atom. */
export function denseContracts(count, words) {
  const { random, phrase } = writer(words);
  const avoided = Math.ceil(count / 10);
  const distinct = (indexes) => [...new Set(indexes)].map(idOf);
  return times(count, (index) => {
    const method = { kind: "method", steps: [phrase(5)] };
    if (index < avoided || index === count - 1) return atom(index, phrase, method);
    const later = () => index + 1 + random(count - index - 1);
    const contract = {
      "must-include": distinct([index + 1, ...times(INCLUDES_PER_ATOM - 1, later)]),
      "must-avoid": distinct(times(AVOIDS_PER_ATOM, () => random(avoided))),
      "conditionally-required": [{ when: `stage:s${random(4)}`, include: [idOf(later())] }],
    };
    return atom(index, phrase, { ...method, contract });
  });
}

/** One skill of sections with prose, a list and code. */
export function largeFile(bytes, words) {
  const { phrase } = writer(words);
  const sections = [];
  for (let size = 0; size < bytes; size += sections.at(-1).length) {
    const prose = times(4, () => `${phrase(30)}. **${phrase(2)}** ${phrase(20)}.`).join("\n\n");
    const list = times(5, () => `- ${phrase(8)}`).join("\n");
    sections.push(`## ${phrase(3)}\n\n${prose}\n\n${list}\n\n\`\`\`sh\n${phrase(12)}\n\`\`\`\n\n`);
  }
  return skill(sections.join(""));
}

export function longTable(rows, words) {
  const { phrase } = writer(words);
  const lines = times(rows, (row) => `| ${row} | \`${phrase(1)}\` | ${phrase(3)} | ${phrase(8)} |`);
  return skill(`| Row | Key | Name | Meaning |\n|---|---|---|---|\n${lines.join("\n")}`);
}

/** Each section links to a misspelling of its own heading, so each link needs a hint. */
export function brokenAnchors(count, words) {
  const { phrase } = writer(words);
  const sections = times(count, (index) => {
    const title = `${phrase(2)} ${index}`;
    return `## ${title}\n\n[Here](#${title.replaceAll(" ", "-")}x)`;
  });
  return skill(sections.join("\n\n"));
}

/** As in a public catalogue, half the skills have one of five names. Each names another, and a file that some lack. */
export function namesakes(count, words) {
  const { phrase } = writer(words);
  const common = (index) => `common-name-${index % 5}`;
  return times(count, (index) => {
    const name = index % 2 ? common(index) : `tool-${index}`;
    const folder = `authors/${index >> 1}/skills/${name}`;
    const body = `First use the \`${common(index + 1)}\` skill, and read \`references/api.md\`.\n\n${phrase(300)}.`;
    const own = [`${folder}/SKILL.md`, `---\nname: ${name}\ndescription: ${phrase(10)}.\n---\n\n${body}\n`];
    return index % 3 ? [own, [`${folder}/references/api.md`, `# API\n\n${phrase(10)}.\n`]] : [own];
  }).flat();
}
