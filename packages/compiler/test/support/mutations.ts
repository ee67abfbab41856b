import fc from "fast-check";

/** For a long run: `FUZZ_RUNS=20000 FUZZ_SEED=7 npx vitest run fuzz --testTimeout 0`. */
export const runs = (quick: number) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? quick),
});

export const SEEDS = {
  yaml: [
    'name: deploy\ndescription: Use when: shipping "the" app #12\nargument-hint: [file] [mode]\ntools: Read, Grep\n',
    'id: "@k/stock"\nkind: method\nsteps:\n  - Blanch\n  - "Strain: twice"\ncontract:\n  must-avoid: ["@k/a", b]\n',
    "description: |\n  One “two”\n  note：three\nbase: &b {a: 1}\nmore: *b\nindex:\n  - anchor: one\n    what: It's so\n",
    "description: Reviews.\n<example>\nuser: hi\nassistant: `ok`\n</example>\nmodel: opus\n",
  ],
  markdown: [
    "---\nname: a\ndescription: Ships.\nindex:\n  - {anchor: one, what: A.}\n  - {anchor: two, what: B.}\n---\n# A\n\n## One\n[ref: #one]\n\n```md\n```sh\nls\n```\n```\n\nTwo\n---\n[ref: #two]\nNever [x](y.md).\n",
    "<!-- licence -->\n---\nkind: rule\nclaim: Never boil.\n---\n\n## Why\n<!-- atom: {kind: fact} -->\n\n- one\n  > two\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n[r]: http://x\n",
  ],
  prime: [
    'rule Boil {\n  id: "@k/boil" // why\n  claim: """\n    Never "boil".\n  """\n  related: [@k/a, "@k/b"]\n  n: {a: 1, b: [x (y, z)]}\n}\n\nfact B { statement: |\n    Text\n  type: enum [\n    a\n  ]\n}\n',
  ],
};

export const PIECES = [
  ..."\n \t\"'`[]{}()<>,:#-*&!|\\@?=\u00a0\u200b\u2028\ufeff“”：，—é面😀",
  ...[
    "\n\n",
    "\n  ",
    ": ",
    " #",
    "- ",
    "---\n",
    "...\n",
    "```\n",
    "~~~\n",
    '"""',
    "//",
    "/*",
    "<!--",
    "-->",
    "<a>",
    "</a>",
  ],
  ...["[ref: #one]\n", "## H\n", "a: b\n", "a: *b\n", "a: [", "rule A {", "__proto__: ", "<<: "],
];

const edit = fc.tuple(fc.nat(9999), fc.constantFrom(0, 0, 0, 1, 2, 12), fc.constantFrom("", ...PIECES));

/** A seed with a few stretches cut or replaced, or else pieces at random. */
export function mutated(seeds: string[]): fc.Arbitrary<string> {
  const edited = fc.tuple(fc.constantFrom(...seeds), fc.array(edit, { maxLength: 6 })).map(([seed, edits]) => {
    const letters = [...seed];
    for (const [place, cut, piece] of edits) letters.splice(place % (letters.length + 1), cut, piece);
    return letters.join("");
  });
  const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" }).map((pieces) => pieces.join(""));
  return fc.oneof({ arbitrary: edited, weight: 4 }, { arbitrary: soup, weight: 1 });
}
