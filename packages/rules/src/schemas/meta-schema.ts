import { type Schema, Validator } from "@cfworker/json-schema";
import { nearest } from "@skillpress/model/suggest";
import { findMismatches, type Mismatch } from "./mismatches.ts";

const SELF = { $ref: "#" };
const TYPE = { enum: ["string", "number", "integer", "boolean", "array", "object", "null"] };

function each(keywords: string, schema: Schema | boolean): Record<string, Schema | boolean> {
  return Object.fromEntries(keywords.split(" ").map((keyword) => [keyword, structuredClone(schema)]));
}

function oneOrList(schema: Schema): Schema {
  // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
  return { if: { type: "array" }, then: { items: { ...schema } }, else: { ...schema } };
}

/** The validator takes any object for a schema, and would pass every file under one with a slip in it. */
export function findSchemaFaults(schema: object): Mismatch[] {
  const properties = {
    ...each("properties patternProperties dependentSchemas $defs definitions", {
      type: "object",
      additionalProperties: SELF,
    }),
    ...each("additionalProperties unevaluatedProperties propertyNames contains not if then else", SELF),
    ...each("allOf anyOf oneOf prefixItems", { type: "array", items: SELF }),
    ...each("minLength maxLength minItems maxItems minProperties maxProperties minimum maximum multipleOf", {
      type: "number",
    }),
    ...each("$schema $id $ref format", { type: "string" }),
    ...each("const default title description examples exclusiveMinimum exclusiveMaximum dependentRequired id", true),
    type: oneOrList(TYPE),
    items: oneOrList(SELF),
    enum: { type: "array" },
    required: { type: "array", items: { type: "string" } },
    pattern: { type: "string", format: "regex" },
    uniqueItems: { type: "boolean" },
  } satisfies Schema["properties"];
  const validator = new Validator(
    { type: ["object", "boolean"], properties, additionalProperties: false },
    "2020-12",
    false,
  );
  return findMismatches(validator, schema).flatMap((fault) => {
    if (!fault.isUnknownKey) return fault;
    // A schema may have keywords of its author's own.
    const keyword = fault.path.at(-1) ?? "";
    const meant = nearest(keyword, Object.keys(properties), keyword.length > 6 ? 2 : 1);
    return meant ? { ...fault, message: `"${keyword}" is no keyword`, suggestion: `Did you mean "${meant}"?` } : [];
  });
}
