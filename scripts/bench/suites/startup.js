import { readFileSync } from "node:fs";
import { join } from "node:path";
import { LIB } from "../../project.js";
import { compare, measure } from "../measure.js";

/** What a short command costs, beside a Node process that does nothing. */
export function run({ corpus, runs, scratch }) {
  const binary = join(LIB, "cli.js");
  measure([binary, "build", corpus, "--out", scratch]);
  const [{ id }] = JSON.parse(readFileSync(join(scratch, "manifest.json"), "utf8")).atoms;
  console.log("\nStart-up");
  compare(
    {
      "node, doing nothing": () => ["--eval", ""],
      "skillpress --version": () => [binary, "--version"],
      "skillpress show": () => [binary, "show", id, "--dir", scratch],
    },
    runs * 5,
  );
}
