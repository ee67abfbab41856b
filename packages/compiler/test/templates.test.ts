import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { CompileOptions } from "../src/api.ts";
import { analyse, compile } from "../src/driver/compile.ts";
import { createProcessor } from "../src/parse/processor.ts";
import { walkTree } from "../src/parse/walk-tree.ts";
import { applyEdits } from "../src/passes/source-maps.ts";
import { runs } from "./support/mutations.ts";

type Files = Record<string, string | Uint8Array>;

const SKILL = "skills/deploy/SKILL.md";
const HEAD = "---\nname: deploy\ndescription: Ships the app.\n---\n";
const CONFIG = `name: k
version: 1.10.0
templates:
  files: [SKILL*, "*.sh"]
  partials: partials
  suffix: .src
  variables: {product: Kitchen, prefix: /, steps: [mix, bake], limit: 3}
  hosts:
    codex: {prefix: $, sandbox: strict}
`;

const repo = (body: string, files: Files = {}): Files => ({
  "skillpress.yaml": CONFIG,
  [SKILL]: HEAD + body,
  ...files,
});

async function built(files: Files, options: CompileOptions = {}) {
  const { diagnostics, artifacts, leftOut } = await compile({ files, ...options });
  return {
    diagnostics,
    leftOut,
    places: diagnostics.map(({ file, line, column, rule }) => `${file}:${line}:${column} ${rule}`),
    source: (path: string) =>
      artifacts.has(`sources/${path}`) && Buffer.from(artifacts.get(`sources/${path}`)?.content ?? "").toString(),
  };
}

async function rendered(body: string, files: Files = {}, options: CompileOptions = {}): Promise<string> {
  const { source, diagnostics } = await built(repo(body, files), options);
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return String(source(SKILL)).slice(HEAD.length);
}

describe("rendering", () => {
  it("fills in variables, a host's own over the rest", async () => {
    const body = "{{ prefix }}go {{ product }} {{ pack.version }} {{ host }} {{ file.slug }} {{ steps }}\n";
    expect(await rendered(body)).toBe("/go Kitchen 1.10.0 claude-code deploy mix, bake\n");
    expect(await rendered(body, {}, { host: "codex" })).toBe("$go Kitchen 1.10.0 codex deploy mix, bake\n");
    expect(await rendered(body, { "skillpress.yaml": `${CONFIG}  default-host: codex\n` })).toMatch(/^\$go/);
    expect(await rendered("{% if limit == 3 %}three{% endif %}")).toBe("three");
  });

  it("leaves other files alone, and renders a script that is named", async () => {
    const { source } = await built(
      repo("Go.\n", {
        "skills/deploy/notes.md": "{{ product }} {% x %}\n",
        "skills/deploy/run.sh": "echo {{ product }}\n",
      }),
    );
    expect(source("skills/deploy/notes.md")).toBe("{{ product }} {% x %}\n");
    expect(source("skills/deploy/run.sh")).toBe("echo Kitchen\n");
  });

  it("leaves no line, and no second blank line, where a block was", async () => {
    const body =
      "A\n\n  {% host codex, gemini %}\nB\n  {% endhost %}\n\n{% host cursor %}\nC\n{% else %}\nD\n{% endhost %}\n";
    expect(await rendered(body)).toBe("A\n\nD\n");
    expect(await rendered(body, {}, { host: "gemini" })).toBe("A\n\nB\n\nD\n");
    expect(await rendered("{% raw %}\n{{ a }}\n{% endraw %}\n{% raw %}{% b %}{% endraw %}\n")).toBe(
      "{{ a }}\n{% b %}\n",
    );
  });

  it("gives a partial its arguments and its tag's indent, and does not ship it", async () => {
    const partials = { "partials/ask.md": 'Ask before {{ action | default: "acting" }}\nin {{ product }}.\n' };
    const body = '- One\n  {% render "ask", action: "mixing" %}\n- ({% render "ask.md" %})\n';
    expect(await rendered(body, partials)).toBe(
      "- One\n  Ask before mixing\n  in Kitchen.\n- (Ask before acting\nin Kitchen.)\n",
    );
    expect((await built(repo(body, partials))).leftOut).toContainEqual({
      path: "partials/ask.md",
      reason: "a partial",
    });
  });

  it.each(["SKILL.src.md", "SKILL.md.src"])("compiles %s as SKILL.md, and reports at its own name", async (name) => {
    const path = `skills/deploy/${name}`;
    const { source, places } = await built(repo("Stale.\n", { [path]: `${HEAD}{{ product }} [x](gone.md)\n` }));
    expect(source(SKILL)).toBe(`${HEAD}Kitchen [x](gone.md)\n`);
    expect(source(path)).toBe(false);
    expect(places).toEqual([`${path}:5:15 link/missing-file`]);
  });

  it("leaves out a file, or a whole skill, that is for other hosts", async () => {
    const only = (text: string): string => `{% host codex %}\n${text}{% endhost %}\n`;
    const files = repo('{{ "SKILL.md" | files | map: "name" }}', {
      "skills/deploy/run.sh": only("ls\n"),
      "skills/mix/SKILL.md": only("---\nname: mix\ndescription: Mixes.\n---\nMix.\n"),
      "skills/mix/notes.md": "Notes.\n",
    });
    const paths = [SKILL, "skills/deploy/run.sh", "skills/mix/notes.md"];
    expect(paths.map((await built(files)).source)).toEqual([HEAD, false, false]);
    expect(paths.map((await built(files, { host: "codex" })).source)).toEqual([`${HEAD}mix`, "ls\n", "Notes.\n"]);
  });

  it("gives the same for a BOM and CRLF", async () => {
    const body = "A\n{% host codex %}\nB\n{% endhost %}\n{{ product }}\n";
    expect(await rendered("", { [SKILL]: `\ufeff${HEAD}${body}`.replaceAll("\n", "\r\n") })).toBe("A\nKitchen\n");
  });

  it("calls a pass's helpers, and lets its transform see the result", async () => {
    const pass = {
      name: "loud",
      helpers: { shout: (text: string, mark: string) => text.toUpperCase() + mark, late: async () => "" },
      transform: ({ text }: { text: string }) => [
        { start: text.indexOf("KITCHEN"), end: text.indexOf("KITCHEN"), text: "\n\n" },
      ],
    };
    const body = '{{ product | shout: "!" }}\n[x](gone.md)\n';
    expect(await rendered(body, {}, { passes: [pass] })).toBe("\n\nKITCHEN!\n[x](gone.md)\n");
    expect((await built(repo(body), { passes: [pass] })).places).toEqual([`${SKILL}:6:1 link/missing-file`]);
    const { diagnostics } = await built(repo("{{ product | late }}"), {
      passes: [{ name: "loud", helpers: pass.helpers }],
    });
    expect(diagnostics[0]?.message).toMatch(/"late" of "loud" failed: It returned a promise/);
  });
});

describe("faults", () => {
  it.each([
    ["{{ prodcut }}", "6:4 template/unknown-name", 'Did you mean "product"?'],
    ["{% if prodcut %}x{% endif %}", "6:7 template/unknown-name", 'Did you mean "product"?'],
    ["{{ pack.verison }}", "6:4 template/unknown-name", 'Did you mean "version"?'],
    ["{{ sandbox }}", "6:4 template/unknown-name", "set only for codex"],
    ["{{ atoms }}", "6:4 template/unknown-name", "Only the template of an output"],
    ["{{ product | upcsae }}", "6:1 template/unknown-name", 'Did you mean "upcase"?'],
    ["{% host codx %}{% endhost %}", "6:1 template/unknown-name", 'Did you mean "codex"?'],
    ['{% render "lop" %}', "6:1 template/unknown-name", 'Did you mean "loop"?'],
    ['{% render "../../../outside.md" %}', "6:1 template/unknown-name", "no partial"],
    ['{% render ".env" %}', "6:1 template/unknown-name", "no partial"],
    ['{{ "now" | date: "%Y" }}', "6:1 template/unknown-name", "no filter"],
    ["{{ product.constructor }}", "6:4 template/unknown-name", "constructor"],
    ["{% if product %}", "6:1 template/invalid", "not closed"],
    ["{% endif %}", "6:1 template/invalid", "does not belong"],
    ["a {{ product", "6:3 template/invalid", "{% raw %}"],
    ["{{ pack }}", "6:1 template/invalid", "mapping"],
    ['{{ "skils/*" | files | list }}', "6:1 template/invalid", "No file matches"],
    ["{% for n in (1..999999999) %}{% endfor %}", "6:1 template/invalid", "characters"],
    [
      "{% assign a = 1 %}{% for n in (1..40) %}{% capture a %}{{ a }}{{ a }}{% endcapture %}{% endfor %}",
      "6:63 template/invalid",
      "characters",
    ],
  ])("reports %s at its line", async (line, place, words) => {
    const { places, diagnostics, source } = await built(
      repo(`A\n${line}\n`, { "partials/loop.md": "", ".env": "A=1" }),
    );
    expect(places).toEqual([`${SKILL}:${place}`]);
    expect(`${diagnostics[0]?.message} ${diagnostics[0]?.hint}`).toContain(words);
    expect(source(SKILL)).toBe(false);
  });

  it("reports each unknown name, and one in a partial at the partial's line", async () => {
    const partials = { "partials/a.md": "\n{{ two }}\n", "partials/loop.md": '{% render "loop" %}{% render "loop" %}' };
    expect((await built(repo('{{ one }}\n{% render "a" %}\n{% render "loop" %}\n', partials))).places).toEqual([
      "partials/a.md:2:4 template/unknown-name",
      "partials/loop.md:1:1 template/invalid",
      `${SKILL}:5:4 template/unknown-name`,
    ]);
  });

  it("keeps a skill that could not be rendered out of a build that goes on", async () => {
    const other = {
      "skills/mix/SKILL.md": "---\nname: mix\ndescription: Mixes.\n---\nMix.\n",
      "skills/deploy/run.sh": "{{ x }}",
    };
    const { source } = await built(repo("Go.\n", other), { keepGoing: true });
    expect([source(SKILL), source("skills/mix/SKILL.md")]).toEqual([false, other["skills/mix/SKILL.md"]]);
  });

  it("reports on rendered text at the template's lines", async () => {
    const body = [
      "{% host codex %}\nB\n{% else %}",
      '{% render "link" %}',
      "{% endhost %}\n{% for step in steps %}",
      "- [go]({{ step }}.md)",
      "- Then",
      "{% endfor %}\n\nSee [last](last.md).\n",
    ].join("\n");
    const { places } = await built(repo(body, { "partials/link.md": "\n\n[in](partial.md)\n" }));
    expect(places.map((place) => place.split(/[: ]/, 3).slice(1).join(":"))).toEqual(["8:1", "11:3", "11:3", "15:5"]);
  });

  it("gives edits that turn any template into its text", async () => {
    const leaf = fc.constantFrom(
      "a",
      "\n",
      "\n\n",
      "  ",
      "{{ product }}",
      "{{- prefix -}}",
      '{% render "p" %}',
      "{% raw %}{{{% endraw %}",
    );
    const { text } = fc.letrec<{ text: string; block: string }>((tie) => ({
      text: fc.array(fc.oneof({ maxDepth: 3 }, leaf, tie("block")), { maxLength: 5 }).map((parts) => parts.join("")),
      block: fc
        .tuple(fc.constantFrom("host codex", "for s in steps", "if product", "capture c"), tie("text"))
        .map(([tag, inner]) => `{% ${tag} %}${inner}{% end${tag.split(" ")[0]} %}`),
    }));
    const property = fc.asyncProperty(text, async (body) => {
      const { corpus } = await analyse({ files: repo(body, { "partials/p.md": "p\n\nq\n" }) });
      const { edits = [], faults } = corpus.rendered.get(SKILL) ?? {};
      expect(faults).toEqual([]);
      expect(applyEdits(HEAD + body, edits)).toBe(Buffer.from(corpus.read(SKILL) ?? []).toString());
    });
    await fc.assert(property, runs(100));
  });
});

describe("lists of files", () => {
  const rule = (yaml: string, body = "Text.\n") => `---\n${yaml}\n---\n\n${body}`;
  const RULES = {
    "skills/deploy/rules/a.md": rule("title: Alpha\nimpact: low\norder: 10\ntags: [x, y]"),
    "skills/deploy/rules/b c.md": rule("impact: high\norder: 9\ndescription: Second.", "# Beta\n"),
    "skills/deploy/rules/_draft.md": "Plain.\n",
  };
  const ALL = '"./rules/*.md" | files: "!_*"';

  it("sorts, groups, and gives a list or a table", async () => {
    expect(await rendered(`{{ ${ALL} | sort: "order" | list }}`, RULES)).toBe(
      "- [Beta](rules/b%20c.md): Second.\n- [Alpha](rules/a.md)",
    );
    expect(await rendered(`{{ ${ALL} | where: "order", 10 | table: "Rule=title", "tags" }}`, RULES)).toBe(
      "| Rule | Tags |\n| --- | --- |\n| [Alpha](rules/a.md) | x, y |",
    );
    const groups = `{% assign groups = ${ALL} | sort: "impact", "low" | group_by: "impact" %}
{% for group in groups %}
{{ group.name }}: {{ group.items | map: "slug" }}{% if group.items.first.tags %}!{% endif %}
{% endfor %}`;
    expect(await rendered(groups, RULES)).toBe("low: a!\nhigh: b c\n");
    expect((await built(repo(`{{ ${ALL} | sort: "impcat" | list }}`, RULES))).diagnostics[0]?.hint).toBe(
      'Did you mean "impact"?',
    );
  });

  it("selects by a key that only some files have, and by no key that none has", async () => {
    const files = { ...RULES, "skills/deploy/rules/c.md": rule("metadata: {owner: ana}") };
    const slugs = (filter: string): Promise<string> => rendered(`{{ ${ALL} | ${filter} | map: "slug" }}`, files);
    expect(await slugs('where: "metadata.owner", "ana"')).toBe("c");
    expect(await slugs('where: "tags", "y"')).toBe("a");
    expect(await slugs('reject: "tags"')).toBe("b c, c");
    for (const filter of ["where", "map", "group_by"]) {
      const { diagnostics } = await built(repo(`{{ ${ALL} | ${filter}: "titel" | size }}`, files));
      expect(diagnostics[0]?.hint).toBe('Did you mean "title"?');
    }
  });

  it("lets pages without frontmatter list each other by their headings", async () => {
    const page = (title: string): string => `# ${title}\n\n{{ "./*.md" | files | list }}`;
    const pages = { "skills/deploy/more/a.md": page("A"), "skills/deploy/more/b.md": page("B") };
    const { source } = await built(repo("Go.", { ...pages, "skillpress.yaml": "templates: {files: [more/]}" }));
    expect(source("skills/deploy/more/a.md")).toBe("# A\n\n- [B](b.md)");
  });

  it("lets skills list each other, but for drafts, and refuses to have them hold each other", async () => {
    const skills = (filter: string): Files => {
      const body = `{{ "skills/*/SKILL.md" | files | ${filter} }}`;
      return repo(body, {
        "skills/mix/SKILL.md": rule("name: mix\ndescription: Mixes in {{ product }}.", body),
        "skills/wip/SKILL.md": rule("name: wip\ndescription: Later.\ndraft: true"),
      });
    };
    expect((await built(skills("list"))).source(SKILL)).toBe(`${HEAD}- [mix](../mix/SKILL.md): Mixes in Kitchen.`);
    expect((await built(skills("bodies"))).diagnostics.map(({ message }) => message).join()).toContain(
      "which needs the text of this file",
    );
  });

  it.each(["native", "remark"] as const)("joins bodies with their links rebased, under %s", async (parser) => {
    const files = {
      "skills/deploy/rules/a.md": rule(
        "title: A",
        '# A\n\n[b](b.md#b "B") [![i](./i.png)](../SKILL.md) [top](#a) [w](https://example.com) `[c](b.md)` `./b.md` [one][1][^n]\n\n<img src="i.png" alt="i.png">\n\n[1]: b.md\n[^n]: A.\n',
      ),
      "skills/deploy/rules/b.md": "B\n=\n\n```sh\n# [x](a.md)\n```\n\n[1] [^n]\n\n[1]: <a.md>\n[^n]: B.\n",
      "skills/deploy/rules/i.png": "",
    };
    expect(await rendered(`{{ ${ALL} | bodies | headings: 2 }}`, files, { parser })).toBe(
      '## A\n\n[b](rules/b.md#b "B") [![i](rules/i.png)](SKILL.md) [top](rules/a.md#a) [w](https://example.com) `[c](b.md)` `rules/b.md` [one][1][^n]\n\n<img src="rules/i.png" alt="i.png">\n\n[1]: rules/b.md\n[^n]: A.\n\n' +
        "## B\n\n```sh\n# [x](a.md)\n```\n\n[1][1-2] [^n-2]\n\n[1-2]: <rules/a.md>\n[^n-2]: B.",
    );
  });

  it("keeps any text as text in a cell", async () => {
    const processor = await createProcessor("remark", []);
    const piece = fc.constantFrom(..."a|\\`*_[]()<>!~&#\n 字".split(""), "&amp;", "<b>", "{{ x }}");
    const property = fc.asyncProperty(fc.array(piece, { maxLength: 12 }), async (pieces) => {
      const text = `a${pieces.join("")}a`;
      const files = { "skills/deploy/rules/a.md": rule(`title: ${JSON.stringify(text)}`) };
      const [table] = processor.parse(await rendered(`{{ ${ALL} | table: "title", "title" }}`, files)).children;
      const shown: string[] = [];
      if (table?.type === "table" && table.children[1])
        walkTree(
          table.children[1],
          (node) => void shown.push("value" in node && node.type === "text" ? node.value : node.type),
        );
      const line = text.replace(/\s+/g, " ");
      expect(shown).toEqual(["tableRow", "tableCell", "link", line, "tableCell", line]);
    });
    await fc.assert(property, runs(100));
  });

  it("keeps a value within its cell in a table that is written by hand", async () => {
    const files = { "skills/deploy/rules/a.md": rule('title: "a | b\\nc"') };
    const body = `{% assign all = ${ALL} %}\n| {{ all[0].title }} | {{ all[0].title | text }} |\n{{ all[0].title }}`;
    expect(await rendered(body, files)).toBe("| a \\| b c | a \\| b c |\na | b\nc");
  });
});
