// Cursor has no CLI that lists a plugin, so its files are held to what its published schemas and reference require.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { namesIn, pluginsIn, qualified, readJson } from "./contents.js";

const [MANIFEST, MARKETPLACE] = [".cursor-plugin/plugin.json", ".cursor-plugin/marketplace.json"];
const text = z.string().min(1);
const name = z.string().regex(/^[a-z\d](?:[a-z\d.-]*[a-z\d])?$/);
const texts = z.union([text, z.array(text)]);
const person = z.strictObject({ name: text, email: z.email().optional() });
const closed = (required, optional) => z.strictObject(optional).partial().extend(required);

const manifest = closed(
  { name },
  {
    ...Object.fromEntries(
      ["displayName", "description", "version", "publisher", "license", "logo", "category"].map((key) => [key, text]),
    ),
    ...Object.fromEntries(["commands", "agents", "skills", "rules"].map((key) => [key, texts])),
    ...Object.fromEntries(["hooks", "variables", "mcpServers"].map((key) => [key, z.unknown()])),
    author: person,
    homepage: z.url(),
    repository: z.url(),
    keywords: z.array(text),
    tags: z.array(text),
  },
);
const marketplace = closed(
  { name: text, plugins: z.array(closed({ name, source: text }, { description: text })) },
  { owner: person, metadata: z.object({}) },
);
const hooks = z.object({
  version: z.literal(1),
  hooks: z.record(z.string().regex(/^[a-z]/), z.array(z.object({ hooks: z.never().optional() }))),
});
const described = z.object({ name, description: text });
const rule = closed({ alwaysApply: z.boolean() }, { description: text, globs: texts });

function hold(schema, value, path) {
  const { error } = schema.safeParse(value);
  if (error) throw new Error(`${path}: ${z.prettifyError(error)}`);
  return value;
}

function header(schema, path) {
  return hold(schema, parse(/^---\n(.*?\n)---\n/s.exec(readFileSync(path, "utf8"))?.[1] ?? ""), path);
}

export function checkCursor(dir, _cli, compare) {
  const plugins = pluginsIn(dir, MANIFEST);
  for (const { folder } of plugins) {
    hold(manifest, readJson(folder, MANIFEST), join(folder, MANIFEST));
    if (existsSync(join(folder, "hooks/hooks.json"))) hold(hooks, readJson(folder, "hooks/hooks.json"), folder);
    for (const file of namesIn(join(folder, "rules"), /^(.+\.mdc)$/)) header(rule, join(folder, "rules", file));
  }
  const listed =
    plugins.length > 1
      ? hold(marketplace, readJson(dir, MARKETPLACE), MARKETPLACE).plugins.map(({ source }) => source)
      : ["."];
  compare(
    "plugins",
    plugins.map((plugin) => plugin.name),
    listed.map((source) => readJson(dir, source, MANIFEST).name),
  );
  for (const [kind, end] of Object.entries({ skills: "/SKILL.md", agents: ".md", commands: ".md" })) {
    const named = plugins.flatMap((plugin) =>
      plugin[kind].map((file) => `${plugin.name}:${header(described, join(plugin.folder, kind, file + end)).name}`),
    );
    compare(kind, qualified(plugins, kind), named);
  }
}
