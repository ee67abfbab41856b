import { join, posix } from "node:path";
import { multiply } from "../generate/multiply.js";
import { readTree, writeTree } from "../generate/tree.js";
import { peakMegabytes, printSamples } from "../measure.js";
import { ratioTarget } from "../targets.js";
import { TimedBuilds } from "../timed-builds.js";

const SKILLS = { small: 5000, large: 50_000 };

/** Packed builds of reworded copies of the corpus's skills, as many as a public catalogue has, and a tenth of that. */
export async function run({ corpus, scratch }) {
  const all = readTree(corpus);
  const folders = all.filter(([path]) => path.endsWith("/SKILL.md")).map(([path]) => `${posix.dirname(path)}/`);
  const isKept = ([path]) =>
    path.endsWith(".claude-plugin/plugin.json") || folders.some((each) => path.startsWith(each));
  const [small, large] = Object.values(SKILLS).map((skills) => {
    const copies = Math.ceil(skills / folders.length);
    const root = writeTree(join(scratch, `skills-${skills}`), multiply(all.filter(isKept), copies));
    const builds = new TimedBuilds(root, scratch, "packed");
    const cold = [builds.cold()];
    const { roles, files_compiled, atoms, corpus_tokens } = builds.summary;
    console.log(`\n${roles.skill} skills: ${files_compiled} files, ${corpus_tokens} tokens, ${atoms} atoms`);
    printSamples({
      "cold build": cold,
      "rebuild, no change": [builds.unchanged()],
      "rebuild, one edit": [builds.edited()],
      "rebuild, one new file": [builds.added()],
      "first answer of resolve": [builds.firstAnswer()],
    });
    return { cold, tokens: corpus_tokens };
  });
  const limit = Number((large.tokens / small.tokens).toFixed(2));
  return [
    ratioTarget("A catalogue: cold build, against a tenth's", large.cold, small.cold, limit),
    {
      label: "A catalogue: peak memory, against a tenth's",
      value: peakMegabytes(large.cold) / peakMegabytes(small.cold),
      limit,
    },
  ];
}
