import { isRecord } from "@skillpress/model/collections";
import type { FileReport } from "@skillpress/model/diagnostic";
import { safeName, slugify } from "@skillpress/model/ids";
import { didYouMean, nearest } from "@skillpress/model/suggest";
import { listWords, oneLine } from "@skillpress/model/text";
import * as z from "zod";
import type { KeyPath, YamlMapping } from "../parse/yaml-mapping.ts";
import { exactScope, packNameHint } from "./pack-name.ts";
import { readYamlFile } from "./read-mapping.ts";
import { readTemplating, type Templating } from "./read-templating.ts";
import { type Config, configSchema } from "./schema.ts";
import type { ConfigEntry, PinSet } from "./settings.ts";

export type LocatedConfig = Config & { pinSets?: PinSet[]; pluginEntries?: ConfigEntry[]; templating?: Templating };

/** It names a file, so it must be safe on any system, and cannot differ from another by case alone. */
const PIN_SET_NAME = /^[\p{Ll}\p{Lo}\p{N}][\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}_-]*$/u;

/** Reads `skillpress.yaml`. Keys at fault are reported and left out, so that the others still apply. */
export function readConfig(bytes: Uint8Array, report: FileReport): LocatedConfig {
  const mapping = readYamlFile(bytes);
  if ("cause" in mapping) {
    report.add("error", mapping, {
      rule: "input/invalid-config",
      message: `${report.file} cannot be read: ${mapping.cause}.`,
      hint: "Write `key: value` lines in UTF-8, and put quotes around a value that starts with @, * or !.",
    });
    return {};
  }
  const data = conform(mapping.data, configSchema) as Record<string, unknown>;
  for (const issue of configSchema.safeParse(data).error?.issues ?? []) {
    const path = issue.path as KeyPath;
    if (issue.code === "unrecognized_keys") {
      for (const key of issue.keys) reportUnknownKey(path, key, mapping, report);
    } else {
      report.add("error", mapping.locate(...path), {
        rule: "input/invalid-config",
        message: `"${oneLine(z.core.toDotPath(path))}" must be ${issue.message}.`,
        hint: "Correct the value, or remove it to use the default.",
      });
    }
    for (const key of path.length === 0 && "keys" in issue ? issue.keys : path.slice(0, 1)) delete data[key];
  }
  const config = withScopes(configSchema.parse(data), mapping, report);
  const locate = (text: string, index: number): ConfigEntry => ({
    ...mapping.locate("plugins", index),
    file: report.file,
    text,
  });
  return {
    ...config,
    templating: readTemplating(config, mapping, report),
    ...(config.pins && { pinSets: locatePinSets(config.pins, mapping, report) }),
    ...(config.plugins && { pluginEntries: config.plugins.map(locate) }),
  };
}

function locatePinSets(pins: Record<string, string[]>, mapping: YamlMapping, report: FileReport): PinSet[] {
  return Object.entries(pins).flatMap(([name, texts]) => {
    if (PIN_SET_NAME.test(name) && safeName(name) === name) {
      const entries = texts.map((text, index) => ({ ...mapping.locate("pins", name, index), file: report.file, text }));
      return { name, entries };
    }
    report.add("error", mapping.locateKey("pins", name), {
      rule: "input/invalid-config",
      message: `"${oneLine(name)}" cannot be the name of a pin set.`,
      hint: `It names a file: use lower-case letters, digits, - and _, as in "${safeName(slugify(name)).replace(/^_/, "set-") || "base"}".`,
    });
    return [];
  });
}

/** The YAML reader keeps numbers as typed: restores them where the schema takes one, and drops keys left blank. */
function conform(value: unknown, schema: z.ZodType): unknown {
  const shape = shapeOf(schema);
  if (shape && isRecord(value)) {
    return Object.fromEntries(
      Object.entries(value).flatMap(([key, item]) => {
        if (!Object.hasOwn(shape, key)) return [[key, item]];
        return item === null ? [] : [[key, conform(item, shape[key] as z.ZodType)]];
      }),
    );
  }
  const isNumeral = typeof value === "string" && /^\d+$/.test(value);
  return isNumeral && !schema.safeParse(value).success ? Number(value) : value;
}

function shapeOf(schema: z.ZodType | undefined): Record<string, z.ZodType> | undefined {
  const inner = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
  if (inner instanceof z.ZodArray) return shapeOf(inner.element as z.ZodType);
  return inner instanceof z.ZodObject ? inner.shape : undefined;
}

function reportUnknownKey(parent: KeyPath, key: string, mapping: YamlMapping, report: FileReport): void {
  const shape =
    parent
      .filter((step) => typeof step === "string")
      .reduce((outer, step) => shapeOf(outer?.[step]), shapeOf(configSchema)) ?? {};
  const known = Object.keys(shape);
  report.add("error", mapping.locateKey(...parent, key), {
    rule: "input/unknown-config-key",
    message: `"${oneLine([...parent, key].join("."))}" is not a configuration key.`,
    hint: didYouMean(key, known) ?? misplacedKeyHint(key) ?? `The keys here are ${listWords(known, "and")}.`,
  });
}

/** For `core` or `index-budget` at the top level, where `budgets.core` or `budgets.index` was meant. */
function misplacedKeyHint(key: string): string | undefined {
  const firstWord = key.split(/[-_]|(?=[A-Z])/, 1)[0] ?? key;
  for (const [group, schema] of Object.entries(configSchema.shape)) {
    const meant = nearest(firstWord, Object.keys(shapeOf(schema) ?? {}), 1);
    if (meant) return `Did you mean "${meant}" under "${group}"?`;
  }
  return undefined;
}

function withScopes(config: Config, mapping: YamlMapping, report: FileReport): Config {
  const scopeAt = (name: string, at: ReturnType<YamlMapping["locate"]>): string | undefined => {
    const scope = exactScope(name);
    if (!scope) {
      report.add("error", at, {
        rule: "input/invalid-config",
        message: `"${oneLine(name)}" cannot be the name of a pack.`,
        hint: packNameHint(name),
      });
    }
    return scope;
  };
  const dependencies = Object.entries(config.dependencies ?? {}).flatMap(([name, range]) => {
    const scope = scopeAt(name, mapping.locateKey("dependencies", name));
    return scope ? [[scope, range] as const] : [];
  });
  return {
    ...config,
    name: config.name && scopeAt(config.name, mapping.locate("name")),
    dependencies: config.dependencies && Object.fromEntries(dependencies),
  };
}
