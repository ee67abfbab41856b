import { HOSTS } from "@skillpress/model/hosts/table";
import { TARGET_CHOICES } from "@skillpress/model/hosts/targets";
import { LAYOUTS } from "@skillpress/model/layout";
import { listWords } from "@skillpress/model/text";
import * as z from "zod";
import { DEFAULT_BUDGETS } from "./budgets.ts";

// Each `error` completes the sentence "KEY must be ...".

function text(description: string): z.ZodOptional<z.ZodString> {
  return z.string({ error: "text" }).min(1).optional().describe(description);
}

function patterns(description: string): z.ZodOptional<z.ZodArray<z.ZodString>> {
  const pattern = z.string({ error: 'a pattern, such as "docs/"' }).min(1);
  return z.array(pattern, { error: 'a list of patterns, such as ["docs/"]' }).optional().describe(description);
}

function tokens(least: number, alternative = ""): z.ZodInt {
  return z.int({ error: `a whole number of tokens, at least ${least}${alternative}` }).min(least);
}

const budgets = z.strictObject(
  {
    summary: tokens(10)
      .optional()
      .meta({ description: "The most tokens in a summary.", default: DEFAULT_BUDGETS.summary }),
    core: tokens(40).optional().meta({ description: "The most tokens in a core.", default: DEFAULT_BUDGETS.core }),
    section: tokens(1).optional().meta({
      description: "A file without cards is split into sections when it has more tokens than this.",
      default: DEFAULT_BUDGETS.section,
    }),
    index: z
      .union([tokens(1, ', or "none"'), z.literal("none")], { error: 'a whole number of tokens, or "none"' })
      .optional()
      .meta({
        description: 'The most tokens in one index file. With "none", every atom is listed in _index.xml.',
        default: DEFAULT_BUDGETS.index,
      }),
  },
  { error: "a mapping, such as {core: 300}" },
);

function names(example: string, description: string): z.ZodOptional<z.ZodArray<z.ZodString>> {
  const name = z.string({ error: `a name, such as "${example}"` }).min(1);
  return z
    .array(name, { error: `a list, such as [${example}]` })
    .optional()
    .describe(description);
}

const ruleLevels = z.record(
  z.string(),
  z.enum(["off", "note", "warning", "error"], { error: '"off", "note", "warning" or "error"' }),
  { error: "a mapping, such as {link: error}" },
);

const override = z.strictObject(
  { paths: patterns("").unwrap().describe("Patterns in .gitignore style."), rules: ruleLevels },
  { error: 'a mapping, such as {paths: ["vendor/"], rules: {link: off}}' },
);

const check = z.strictObject(
  {
    targets: names("claude-code", "The hosts to check for. The default is spec."),
    "expect-extensions": names("lazyload", "Frontmatter extensions that files must use."),
    "allow-extra": names("owner", "Further frontmatter keys to allow."),
    rules: ruleLevels.optional().describe("A severity, or off, by rule id or family."),
    overrides: z
      .array(override, { error: "a list of mappings, each with paths and rules" })
      .optional()
      .describe("Severities for some paths only. A later entry wins."),
    baseline: text("The file of accepted findings, relative to the root."),
  },
  { error: "a mapping, such as {targets: [claude-code]}" },
);

const agentsMd = z.strictObject(
  {
    signature: z
      .boolean({ error: "true or false" })
      .optional()
      .meta({ description: "Whether a managed AGENTS.md ends with a signature.", default: true }),
  },
  { error: "a mapping, such as {signature: false}" },
);

const HOST_NAMES = Object.keys(HOSTS);
const host = z.enum(HOST_NAMES, { error: listWords(HOST_NAMES, "or") });
const variables = z.record(z.string(), z.unknown(), { error: "a mapping, such as {product: Kitchen}" });

const templates = z.strictObject(
  {
    files: patterns("The files that are templates, as patterns in .gitignore style."),
    partials: text("The folder of partials, which are neither compiled nor shipped."),
    suffix: text('What to drop from the name of a template: with ".src", SKILL.src.md is compiled as SKILL.md.'),
    "default-host": host
      .optional()
      .meta({ description: "The host that build and check render for.", default: "claude-code" }),
    variables: variables.optional().describe("The values that templates can name."),
    hosts: z
      .strictObject(Object.fromEntries(HOST_NAMES.map((name) => [name, variables.optional()])), {
        error: "a mapping, such as {codex: {prefix: $}}",
      })
      .optional()
      .describe("Variables for one host, which override the others."),
  },
  { error: 'a mapping, such as {files: ["skills/**/*.md"]}' },
);

const output = z.union([z.string().min(1), z.strictObject({ template: z.string().min(1), host: host.optional() })], {
  error: `the path of a template, or {template: PATH, host: HOST}, where HOST is ${listWords(HOST_NAMES, "or")}`,
});

const generate = z.strictObject(
  {
    targets: z
      .array(z.enum(TARGET_CHOICES, { error: listWords(TARGET_CHOICES, "or") }), { error: "a list, such as [codex]" })
      .optional()
      .describe("The hosts to make packages for."),
    out: text("The folder for the packages, relative to the root. The default is generated."),
    lean: z.boolean({ error: "true or false" }).optional().describe("Whether to ship long skills already split."),
  },
  { error: "a mapping, such as {targets: [all]}" },
);

export const configSchema = z
  .strictObject({
    name: text('The name of the pack, such as "@kitchen". It is the scope of ids outside a plugin.'),
    version: text("The version of the pack."),
    description: text("What the pack is for, in a sentence."),
    license: text('The licence of the pack, as an SPDX expression such as "MIT".'),
    dependencies: z
      .record(z.string(), z.string({ error: 'a version range, such as "^1.0.0"' }).min(1), {
        error: 'a mapping, such as {"@pantry": "^1.0.0"}',
      })
      .optional()
      .describe("The packs that this one refers to, each with a version range."),
    include: patterns("More Markdown to compile as documents, as patterns in .gitignore style."),
    exclude: patterns("Files and folders to leave out, as patterns in .gitignore style."),
    ship: patterns("The only files that a build or a package may hold, as patterns in .gitignore style."),
    parser: z
      .enum(["native", "remark"], { error: '"native" or "remark"' })
      .optional()
      .meta({ description: "The Markdown parser. Both give the same artifacts.", default: "native" }),
    layout: z
      .enum(LAYOUTS, { error: '"prime" or "packed"' })
      .optional()
      .meta({ description: "How a build is stored: a folder for each atom, or a few files in all.", default: "prime" }),
    budgets: budgets.optional().describe("Sizes, in o200k_base tokens."),
    pins: z
      .record(
        z.string(),
        z
          .array(z.string({ error: "an anchor, path#anchor or an id, in quotes if it starts with # or @" }).min(1), {
            error: "a list of one or more anchors, such as [fake-timers]",
          })
          .min(1),
        { error: "a mapping, such as {base: [fake-timers]}" },
      )
      .optional()
      .describe("Named baselines for `resolve --pins`, each a list of anchors, path#anchor or ids."),
    plugins: z
      .array(z.string({ error: "a path or a package's name, in quotes if it starts with @" }).min(1), {
        error: "a list, such as [./plugins/house-style.js]",
      })
      .optional()
      .describe("Modules of the repo, or installed packages, to run as plugins. They run only with --plugins."),
    schemas: z
      .record(
        z.string(),
        z.union([z.string().min(1), z.record(z.string(), z.unknown())], {
          error: "a JSON Schema, or the path of a file that holds one",
        }),
        { error: 'a mapping, such as {"rules/*.md": {required: [title]}}' },
      )
      .optional()
      .describe("By glob, the JSON Schema that `check` holds those files' frontmatter to: inline, or a file's path."),
    templates: templates.optional().describe("Which files are Liquid templates, and what they can use."),
    outputs: z
      .record(z.string(), output, { error: "a mapping, such as {llms.txt: templates/llms.txt}" })
      .optional()
      .describe("What `skillpress generate` writes in the repo: each FILE, FILE#REGION or FOLDER/, with its template."),
    "sync-version": z
      .union([z.boolean(), patterns("").unwrap()], { error: 'true, or a list of patterns, such as ["package.json"]' })
      .optional()
      .describe("Has `skillpress generate` write the version into the repo's manifests, or into the files listed."),
    check: check.optional().describe("Settings for `skillpress check` and `build --strict`."),
    generate: generate.optional().describe("Settings for `skillpress generate`."),
    "agents-md": agentsMd.optional().describe("Settings for AGENTS.md files."),
  })
  .meta({ title: "Skillpress configuration", description: "The contents of skillpress.yaml. Every key is optional." });

export type Config = z.infer<typeof configSchema>;

/** Draft 7, since that is what editors support best. */
export function configJsonSchema(): Record<string, unknown> {
  return z.toJSONSchema(configSchema, { target: "draft-7" });
}
