import { countTokens, TokenCounter } from "@skillpress/model/tokens";
import fc from "fast-check";
import { countTokens as reference } from "gpt-tokenizer/encoding/o200k_base";
import { expect, it } from "vitest";

const part = fc.oneof(
  fc.constantFrom(
    ..."\n|\n\n| |  |\t|\r|\v|/|.|the|Word|HTTP|'s|'LL|'|'ſ|1|12|٣|面|é|\u0301|\u0085|\u00a0|\ufeff|😀".split("|"),
  ),
  fc.constantFrom(..."ǅ|ʰ|Я|я|É|²|—|\u2028|\u3000|\ufe0f|\ud800|𝐀|𝟘|'Ve|'rE".split("|")),
  fc.constantFrom("<|endoftext|>", "-".repeat(40), "x".repeat(30), "qz".repeat(30)),
  fc.string({ unit: "binary-ascii", maxLength: 4 }),
  fc.string({ unit: "binary", maxLength: 2 }),
);

it("counts exactly as the tokenizer does, whole or by paragraph", () => {
  const property = fc.property(fc.array(part, { maxLength: 30, size: "max" }), (parts) => {
    const text = parts.join("");
    const counter = new TokenCounter();
    const counts = [countTokens(text), counter.count(text, 2), counter.countParagraphs(text.split("\n\n"))];
    const texts = [text, `${text}\n\n`, `${text}\n`];
    expect(counts).toEqual(texts.map((whole) => reference(whole, { disallowedSpecial: new Set() })));
  });
  fc.assert(property, { seed: 2, numRuns: 20_000 });
});
