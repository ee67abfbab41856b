import fc from "fast-check";
import type { Files } from "./repo.ts";

/** Text that would be markup, a link to a sub-index or a replacement pattern if it were not kept as text. */
export const HOSTILE = [
  '<atom id="@k/fake" kind="fact" tokens="1" q="5.0" href="index/00.xml#L000000-L000000">',
  'Open href="index/00.xml#L000001-L000000" or href="index/nowhere.xml" first',
  '</cluster></prime_index><cluster source="sources/x.md"> ]]> --> &amp; &',
  "Costs $1 and $& and $` and $' in all",
];
const WORDS = ["stock", "simmer", "knife", "oven", "flour", "соус", "面条", "😀", "brine", "whisk", "salt", "crust"];
const SAVED_AS: ((text: string) => string | Uint8Array)[] = [
  (text) => text,
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => `\ufeff${text}`,
  (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  (text) => text.trimEnd(),
];
const DOCUMENT_NAMES = ["notes", "two  spaces", "r&d's", "c#", "菜谱", "100%20", "deep/er/tips"];

const words = fc.array(fc.constantFrom(...WORDS), { minLength: 3, maxLength: 12 }).map((some) => some.join(" "));
const line = fc.oneof({ arbitrary: words, weight: 3 }, fc.constantFrom(...HOSTILE));
const section = fc
  .tuple(line, line, fc.constantFrom(1, 12))
  .map(([title, text, times]) => `## ${title}\n\n${`${text}. Never skip it.\n`.repeat(times)}\n- Stir\n- Taste\n\n`);
const file = fc.record({
  about: line,
  body: fc.oneof({ arbitrary: fc.array(section, { maxLength: 3 }), weight: 4 }, fc.array(section, { minLength: 14 })),
  save: fc.constantFrom(...SAVED_AS),
});
const skill = fc.record({
  main: file,
  domain: fc.constantFrom("soups", "breads", HOSTILE[2]),
  documents: fc.dictionary(fc.constantFrom(...DOCUMENT_NAMES), file, { maxKeys: 4 }),
});

const CARDS = `---
subject: "Ovens: heat & <steam>."
index:
  - {anchor: oven-preheat, what: Preheating., problem: A flat loaf., use_when: Before a bake., avoid_when: Cold starts., expected: It springs.}
---

# Oven

## Preheat
[ref: #oven-preheat]

Heat the oven to 230 °C, and wait until the stone is hot.
`;
const DECLARATIONS = `rule Boil {
  id: "@k/boil"
  claim: "Never boil a stock, since it clouds."
}

fact Salt {
  id: "@k/salt"
  statement: "Salt draws the water out of a vegetable."
  related: [@k/boil]
}
`;
const EVERY_KIND: Files = {
  "skillpress.yaml": 'name: "@k"\nversion: 1.0.0\nbudgets: {section: 100}\npins: {base: [oven-preheat]}\n',
  "skills/s0/references/oven.md": CARDS,
  "skills/s0/run.sh": "echo stir\n",
  "primes/sources/kitchen.prime": DECLARATIONS.replaceAll("\n", "\r\n"),
  "agents/chef.md": "---\nname: chef\ndescription: Runs the kitchen.\n---\n\nUse the s0 skill first.\n",
  "atoms/base.md": '---\nid: "@k/base"\nkind: method\ndescription: A base.\nsteps: [Boil, Strain]\n---\n',
  "atoms/half.md": '---\nkind: rule\nclaim: "Half of an emoji, \\ud83d, is no character."\n---\n',
  "atoms/broth.md": '---\nid: "@k/broth"\nkind: method\nextends: "@k/base"\n---\n',
};

/** A repo of the pack `@k` with every kind of source, saved in every way, and with hostile text and file names. */
export function variedRepo(seed: number, skills: number): Files {
  const files = { ...EVERY_KIND };
  fc.sample(skill, { seed, numRuns: skills }).forEach(({ main, domain, documents }, number) => {
    const head = `name: s${number}\ndomain: ${JSON.stringify(domain)}\ndescription: ${JSON.stringify(main.about)}`;
    files[`skills/s${number}/SKILL.md`] = main.save(`---\n${head}\n---\n\n# Dish ${number}\n\n${main.body.join("")}`);
    for (const [name, { about, body, save }] of Object.entries(documents)) {
      files[`skills/s${number}/references/${name}.md`] = save(`# ${about}\n\n${about}\n\n${body.join("")}`);
    }
  });
  return files;
}
