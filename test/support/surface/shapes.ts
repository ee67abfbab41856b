/** Each path into a JSON value, with the type that it leads to. Null and an empty list say only that the path exists. */
export function jsonFacts(path: string, value: unknown): string[] {
  if (value === null) return [path];
  if (Array.isArray(value)) return [`${path}: list`, ...value.flatMap((item) => jsonFacts(`${path}[]`, item))];
  if (typeof value !== "object") return [`${path}: ${typeof value}`];
  return [`${path}: object`, ...Object.entries(value).flatMap(([key, item]) => jsonFacts(`${path}.${key}`, item))];
}

/** All that a JSON Schema accepts, and what it insists on. */
export function schemaFacts(path: string, schema): string[] {
  const { type, anyOf = [], properties, required = [], items, additionalProperties } = schema;
  const choices = schema.enum ?? ("const" in schema ? [schema.const] : undefined);
  return [
    ...(choices?.map((choice) => JSON.stringify(choice)) ?? [type ?? []].flat()).map((what) => `${path}: ${what}`),
    ...anyOf.flatMap((other) => schemaFacts(path, other)),
    ...(properties ? [`${path} needs [${[...required].sort()}]`] : []),
    ...Object.entries(properties ?? {}).flatMap(([key, field]) => schemaFacts(`${path}.${key}`, field)),
    ...(items ? schemaFacts(`${path}[]`, items) : []),
    ...(typeof additionalProperties === "object" ? schemaFacts(`${path}.*`, additionalProperties) : []),
  ];
}
