import fc from "fast-check";
import { expect, it } from "vitest";
import { readFlatYaml } from "../src/parse/flat-yaml.ts";
import { readYamlMapping, type YamlMapping } from "../src/parse/yaml-mapping.ts";

const KEYS = ["name", "description", "version", "argument-hint", "constructor", "true", "null", "a_1"];
const WORDS = ["a", "Word", "1.10", "0x1F", "1e3", "true", "Null", "2024-01-02", "é", "中", "😀", " ", " "];
const MARKS = [...`:#"'\\-,[]{}&*!|>%@~?\t\u00a0\u0085\u2028\u3000\ufeff`];

const text = fc.array(fc.oneof(fc.constantFrom(...WORDS), fc.constantFrom(...WORDS, ...MARKS)), { maxLength: 4 });
const line = fc
  .tuple(fc.constantFrom(...KEYS), fc.constantFrom("", "", '"', "'"), text)
  .map(([key, quote, parts]) => `${key}: ${quote}${parts.join("")}${quote}\n`);

function reading(yaml: string) {
  const { data, locate, locateKey, repairs, cutByComment, repeatedKeys } = readYamlMapping(yaml, 2) as YamlMapping;
  const paths = [[], ...KEYS.flatMap((key) => [[key], [key, 0]])];
  const places = paths.map((path) => [locate(...path), locateKey(...path)]);
  return { entries: Object.entries(data), places, repairs, cutByComment, repeatedKeys };
}

it("reads flat YAML as the parser does", () => {
  let flat = 0;
  const property = fc.property(fc.array(line, { minLength: 1, maxLength: 2 }), (lines) => {
    const yaml = lines.join("");
    if (!readFlatYaml(yaml, 2)) return;
    flat++;
    // A comment sends the same entries to the parser.
    expect(reading(yaml)).toEqual(reading(`${yaml}# end\n`));
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(flat).toBeGreaterThan(150);
});
