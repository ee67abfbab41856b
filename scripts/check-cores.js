// node scripts/check-cores.js BUILD...
// Holds every shortened core of each build against its source, and prints what it finds.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { authorsText, findFaults } from "../packages/compiler/test/support/core-faults.js";

const LEAST_TOKENS = 110;
const totals = { cores: 0, faulty: 0, thin: 0 };
for (const build of process.argv.slice(2)) {
  const read = (path) => readFileSync(join(build, path), "utf8");
  for (const { id, role, source, tokens, projection } of JSON.parse(read("manifest.json")).atoms) {
    if (tokens.core === tokens.full || role === "atom") continue;
    const core = read(projection.core);
    const faults = findFaults(core, read(join("sources", source.path)), source.lines);
    const shown = countTokens(authorsText(core));
    const isThin = shown < LEAST_TOKENS && core.includes("[… ");
    totals.cores++;
    if (faults.length > 0) totals.faulty++;
    if (isThin) totals.thin++;
    if (faults.length > 0 || isThin)
      console.log(`${join(build, projection.core)} (${id}): ${faults[0] ?? `only ${shown} tokens of text`}`);
  }
}
console.log(totals);
process.exitCode = totals.faulty > 0 ? 1 : 0;
