import type { YamlMapping } from "@skillpress/compiler/markdown";
import { parse, visit } from "yaml";

/** A mapping's data as other YAML readers give it. Ours keeps a number as the text that was typed. */
export function withNumbers({ document }: YamlMapping): Record<string, unknown> {
  const copy = document.clone();
  visit(copy, {
    Scalar(key, scalar) {
      const { type, tag, value } = scalar;
      if (key === "key" || type !== "PLAIN" || tag || typeof value !== "string" || !/^[-+]?[\d.][\w.+-]*$/.test(value))
        return;
      const number: unknown = parse(value);
      if (Number.isFinite(number)) scalar.value = number;
    },
  });
  // Through JSON, so that no two places share an aliased value.
  return JSON.parse(JSON.stringify(copy.toJS({ maxAliasCount: -1 }) ?? {}));
}
