import { describe, expect, it } from "vitest";
import { deploy, read, SKILL } from "./support/read-files.ts";

const CARDS = "deploy/references/cards.md";

describe.each(["native", "remark"])("markers, with the %s parser", (parser) => {
  /** With two cards, the body starts on line 6. */
  async function cards(anchors, ...body) {
    const index = anchors.map((anchor) => `  - {anchor: ${anchor}, what: About ${anchor}.}\n`).join("");
    const result = await read(
      { [SKILL]: deploy(), [CARDS]: `---\nindex:\n${index}---\n${body.join("\n")}\n` },
      { parser },
    );
    const sections = result.atoms.filter(({ role }) => role === "section");
    return { ...result, lines: Object.fromEntries(sections.map(({ source }) => [source.anchor, source.lines])) };
  }
  const one = ["## One", "[ref: #one]"];
  const two = ["## Two", "[ref: #two]", "Text."];

  it("run from a heading to just before the next marker's heading", async () => {
    const { lines, places } = await cards(["one", "two"], ...one, "## Aside", "Text.", ...two);
    expect([lines, places]).toEqual([{ one: [6, 9], two: [10, 12] }, []]);
  });

  it("make one atom of cards that share an anchor", async () => {
    expect((await cards(["one", "one"], ...one, "Text.")).lines).toEqual({ one: [6, 8] });
  });

  it("count after a nested fence, with a warning at that fence", async () => {
    const { lines, places } = await cards(["one", "two"], ...one, "```md", "```sh", "ls", "```", "```", ...two);
    expect(lines).toEqual({ one: [6, 12], two: [13, 15] });
    expect(places).toEqual([`warning lazyload/nested-fence ${CARDS}:9`]);
  });

  it.each([
    [["```md", "[ref: #gone]", "```"]],
    [["~~~", "[ref: #gone]", "~~~"]],
    [["````md", "```", "[ref: #gone]", "```", "````"]],
    [["", "    [ref: #gone]"]],
    [["Write `[ref: #gone]` there."]],
  ])("never count in the example %j", async (example) => {
    const { lines, places } = await cards(["one", "gone"], ...one, ...example);
    expect(Object.keys(lines)).toEqual(["one"]);
    expect(places).toEqual([`warning link/missing-anchor ${CARDS}:4`]);
  });

  it("prefer the real marker to an example of it", async () => {
    const { lines } = await cards(["one", "two"], ...one, "```", "[ref: #two]", "```", ...two);
    expect(lines).toEqual({ one: [6, 10], two: [11, 13] });
  });
});
