import { compile } from "@skillpress/compiler/compile";
import { decodeText } from "@skillpress/model/decode";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { corpusPath, describeCorpora } from "./support/corpora.ts";
import { skill } from "./support/repo.ts";
import { HOSTILE, variedRepo } from "./support/varied-repo.ts";

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
  htmlEntities: true,
  isArray: (name) => name === "cluster" || name === "atom",
});

/** Does what the comment in `_index.xml` says, with nothing but a file reader, and holds what it finds to the manifest. */
async function followIndex(options, budget: number | "none") {
  const { manifest, artifacts, diagnostics } = await compile({ ...options, layout: "packed", indexBudget: budget });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const files = new Map<string, string[]>();
  const open = (href: string) => {
    const [, path, first, last] = /^(.*?)(?:#L(\d+)-L(\d+))?$/s.exec(href);
    expect(artifacts.has(path), href).toBe(true);
    if (!files.has(path)) files.set(path, decodeText(Buffer.from(artifacts.get(path).content)).text.split(/(?<=\n)/));
    const all = files.get(path);
    const lines = first ? [Number(first), Number(last)] : [1, all.length];
    expect(lines[0] >= 1 && lines[0] <= lines[1] && lines[1] <= all.length, href).toBe(true);
    return { path, lines, text: all.slice(lines[0] - 1, lines[1]).join("") };
  };

  const found = [];
  const unread = new Map<string, object | undefined>([["_index.xml", undefined]]);
  const follow = (href: string, owner?: object) => {
    expect(unread.has(href), `${href} is linked twice`).toBe(false);
    unread.set(href, owner);
  };
  for (const [href, owner] of unread) {
    const { text } = open(href);
    if (budget !== "none")
      expect(countTokens(text, { disallowedSpecial: new Set() }), href).toBeLessThanOrEqual(budget);
    const xml = href === "_index.xml" ? text : `<prime_index>${text}</prime_index>`;
    expect(XMLValidator.validate(xml), href).toBe(true);
    const clusters = parser.parse(xml).prime_index.cluster ?? [];
    // The sub-index of an atom's parts begins with the atom's own file.
    if (owner) found.push({ ...owner, ...open(clusters[0].source) });
    for (const cluster of clusters) {
      if (cluster.href) follow(cluster.href);
      for (const { id, href, "#text": summary } of cluster.atom ?? []) {
        if (href.startsWith("index/")) follow(href, { id, summary });
        else found.push({ id, summary, ...open(href.startsWith("#") ? cluster.source + href : href) });
      }
    }
  }

  expect(found.map(({ id }) => id).sort()).toEqual(manifest.atoms.map(({ id }) => id).sort());
  const byId = new Map(found.map((each) => [each.id, each]));
  const place = ({ path, lines }) => `${path} ${lines}`;
  expect(manifest.atoms.map(({ id }) => place(byId.get(id)))).toEqual(
    manifest.atoms.map(({ source }) => `sources/${place(source)}`),
  );
  const own = [...artifacts.keys()].filter((path) => !path.startsWith("sources/"));
  expect(own.length).toBeLessThanOrEqual(60);
  for (const path of own.filter((each) => each.endsWith(".xml"))) {
    expect(XMLValidator.validate(open(path).text), path).toBe(true);
  }
  return { found, own };
}

test.each([
  [1, 1, 8000],
  [2, 12, "none"],
  [3, 40, 8000],
  [4, 40, 1500],
  [5, 40, 500],
  [6, 90, 300],
] as const)("repo %i, of %i skills, under a budget of %s", async (seed, skills, budget) => {
  await followIndex({ files: variedRepo(seed, skills) }, budget);
});

test("a summary that looks like a link or a tag stays text", async () => {
  const files = HOSTILE.map((text, number) => [
    `skills/s${number}/SKILL.md`,
    `---\nname: s${number}\ndescription: ${JSON.stringify(text)}\n---\n`,
  ]);
  const documents = HOSTILE.map((_, number) => [`skills/s${number}/notes.md`, "# Notes\n\nStir.\n"]);
  const options = { name: "@k", files: Object.fromEntries([...files, ...documents]) };
  const { found } = await followIndex(options, 8000);
  const { artifacts } = await compile(options);
  for (const number of HOSTILE.keys()) {
    const summary = Buffer.from(artifacts.get(`@k/s${number}/chunks/summary.md`).content)
      .toString()
      .trim();
    expect(summary).toContain(HOSTILE[number].slice(0, 30));
    expect(found.find(({ id }) => id === `@k/s${number}`).summary).toBe(summary);
  }
});

test("a file's name is linked to as it is spelt", async () => {
  const names = [
    "two  spaces",
    "tab\there",
    "line\nend",
    "no\u00a0break",
    "全角\u3000空格",
    'a"<b>&amp;',
    " lead",
    "a#L1-L2",
  ];
  const files = names.flatMap((name, number) => [
    [`skills/s${number}${name}/SKILL.md`, skill(`s${number}`)],
    [`skills/t${number}/SKILL.md`, skill(`t${number}`)],
    [`skills/t${number}/${name}.md`, "# Notes\n\nStir.\n"],
  ]);
  const { found } = await followIndex({ name: "@k", files: Object.fromEntries(files) }, 8000);
  expect(found.length).toBe(files.length);
});

test("a repo that fills every shard still has at most 60 files beside its sources", async () => {
  const files = Array.from({ length: 900 }, (_, number) => [
    [`skills/s${number}/SKILL.md`, skill(`s${number}`)],
    [`skills/s${number}/notes.md`, `# Notes ${number}\n\nStir.\n`],
  ]);
  const { own } = await followIndex({ name: "@k", files: Object.fromEntries(files.flat()) }, 2000);
  expect(own).toContain("index/23.xml");
});

describeCorpora("real repos", () => {
  test.each([
    ["kalaverin-skills", 2000],
    ["prime-web-style", 8000],
    ["skills-zh", 600],
  ])("%s, under a budget of %i", async (name, budget) => {
    await followIndex({ root: corpusPath(name) }, budget);
  });
});
