import type { StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import * as z from "zod";
import { shortenToFit } from "../pages/size.ts";

/**
 * Checks arguments against all of `schema`, but lists only what Gemini's API knows: a subset of OpenAPI 3.0, without
 * `$schema`, `propertyNames` or `additionalProperties`. One unknown keyword there fails every request of the host.
 */
export function portableSchema<Input>(schema: z.ZodType<Input>): StandardSchemaWithJSON<unknown, Input> {
  const list = (): Record<string, unknown> =>
    z.toJSONSchema(schema, {
      target: "openapi-3.0",
      io: "input",
      override: ({ jsonSchema }) => void delete jsonSchema.additionalProperties,
    });
  return {
    "~standard": {
      version: 1,
      vendor: "skillpress",
      jsonSchema: { input: list, output: list },
      validate(given) {
        const { data, error } = schema.safeParse(given);
        return error ? { issues: shortenToFit(error.issues) } : { value: data };
      },
    },
  };
}
