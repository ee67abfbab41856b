import { expect, it } from "vitest";
import { deploy, read, SKILL } from "./support/read-files.ts";

const NOTES = "deploy/references/notes.md";
const CODE = "```python\noven.heat(220)\n```";
const FILLER = `## Background\n\n${"The oven is old and its door is heavy. ".repeat(130)}`;

async function sectionKind(section: string, title = "Baking", path = NOTES) {
  const head = path === NOTES ? "" : "---\nname: baker\ndescription: Bakes bread.\n---\n";
  const { atoms } = await read({ [SKILL]: deploy(), [path]: `${head}# ${title}\n\n## ${section}\n\n${FILLER}\n` });
  return atoms.find(({ role, name }) => role === "section" && section.startsWith(name))?.kind;
}

it.each([
  ["step", "Step 2: The rules of shaping\n\nNever tear the skin."],
  ["step", "3. Load the oven\n\nThe stone is hot by now."],
  ["step", "第二步：整形\n\n面团已经发好。"],
  ["step", "Разогрейте духовку\n\nПоложите камень заранее."],
  ["method", "Loaves\n\n1. Measure the flour\n2. Add the water"],
  ["method", "面包\n\n1. 检查面粉\n2. 添加清水"],
  ["rule", "Steam\n\n- Never open the door early\n- The tray must be full"],
  ["rule", "蒸汽\n\n不要提前打开炉门。"],
  ["rule", "Пар\n\nНельзя открывать дверцу."],
  ["check", "Before serving\n\n- [ ] The crust is brown"],
  ["example", `Heat\n\n${CODE}`],
  ["template", "Label\n\n```markdown\n# [Name of the loaf]\n```"],
  ["tool", "Heat\n\n| Flag | Effect |\n|---|---|\n| `-f` | Fan |"],
  ["taxonomy", "Flours\n\n| Flour | Protein |\n|---|---|\n| Rye | Low |"],
  ["anti-pattern", "⚠️ COMMON PITFALLS\n\nA cold stone."],
  ["source", "More\n\n- [Rye](https://example.com/rye)"],
  ["fact", "Why it rises\n\nYeast is a fungus."],
  ["scope", "Overview\n\nThis guide covers rye loaves."],
  ["principle", "Overview\n\n**Core principle:** time makes the flavour."],
  ["constraint", "Constraints\n\n- Never bake above 250 degrees"],
  ["constraint", "Ограничения\n\n- Не выше 250 градусов"],
  ["collection", "Capabilities\n\n- Sourdough\n- Pastry"],
  ["collection", "核心能力\n\n- 酸面包\n- 糕点"],
  ["type", "Order\n\n| Field | Meaning |\n|---|---|\n| `size` | Grams |"],
  ["example", `Example: the rules of heat\n\n${CODE}`],
])("infers %s for %j", async (kind, section) => {
  expect(await sectionKind(section)).toBe(kind);
});

it("reads code in the light of its file's title", async () => {
  expect(await sectionKind(`Heat\n\n${CODE}`, "Oven patterns")).toBe("pattern");
  expect(await sectionKind(`Heat\n\n${CODE}`, "Oven gotchas")).toBe("anti-pattern");
});

it("takes an agent's purpose for its persona, and a document's for its scope", async () => {
  const section = "Purpose\n\nSourdough and pastry for a small shop.";
  expect(await sectionKind(section, "Baker", "baker.agent.md")).toBe("persona");
  expect(await sectionKind(section)).toBe("scope");
});

it("infers a document's kind, even with no text under its title", async () => {
  const kindOf = async (text: string) =>
    (await read({ [SKILL]: deploy(), [NOTES]: text })).atoms.find(({ role }) => role === "document")?.kind;
  expect(await kindOf("# Loaves\n\n1. Measure the flour\n2. Add the water\n")).toBe("method");
  expect(await kindOf("# Glossary\n\n## Crumb\n")).toBe("term");
});
