const ANIMAL = /\b(?:butter|chicken|cream|honey)\b/i;
const VEGAN_RULE = "@canteen/rule-vegan";
const OVEN_HEAT = /(\d+) °C/g;

/** @type {import("skillpress").Plugin<{ animal: boolean, timed: boolean }>} */
export default {
  name: "diet",
  cacheKey: "1",

  // When the repo is built.
  *transform({ text }) {
    for (const { 0: heat, 1: celsius, index } of text.matchAll(OVEN_HEAT)) {
      const end = index + heat.length;
      yield { start: end, end, text: ` (${Math.round(celsius * 1.8 + 32)} °F)` };
    }
  },
  collect: ({ role, text }) =>
    role === "skill" ? { animal: ANIMAL.test(text), timed: /minutes/.test(text) } : undefined,
  *infer({ collected, atomAt }) {
    for (const [file, { animal }] of collected) {
      if (animal) yield { source: atomAt(file).id, type: "requires", target: "@canteen/rule-label-dishes" };
    }
  },
  *validate({ collected }) {
    for (const [file, { timed }] of collected) {
      if (!timed) yield { file, rule: "no-time", message: "The recipe does not say how many minutes it takes." };
    }
  },
  *emit({ collected, atomAt }) {
    const dishes = [...collected].filter(([, { animal }]) => !animal).map(([file]) => `${atomAt(file).id}\n`);
    yield ["vegan-dishes.txt", dishes.join("")];
  },

  // When the build is used.
  intent: (brief) => (/\b(?:vegan|plant-based)\b/i.test(brief) ? { diet: "vegan" } : undefined),
  *rerank(matches, { intent }) {
    if (intent.diet !== "vegan") return;
    for (const { atom } of matches) {
      if (atom.role === "skill" && ANIMAL.test(atom.description)) yield { id: atom.id, score: 0 };
    }
  },
  *validateOutput({ text }, { atoms }) {
    if (!atoms.some(({ id }) => id === VEGAN_RULE)) return;
    for (const [index, line] of text.split("\n").entries()) {
      const found = ANIMAL.exec(line);
      if (!found) continue;
      yield { line: index + 1, column: found.index + 1, message: `"${found[0]}" is not vegan.`, atom: VEGAN_RULE };
    }
  },
};
