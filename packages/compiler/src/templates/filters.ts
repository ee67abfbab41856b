import { groupBy, isRecord } from "@skillpress/model/collections";
import { errorMessage } from "@skillpress/model/error";
import { compareText, oneLine } from "@skillpress/model/text";
import type { FilterImplOptions } from "liquidjs";
import type { Pass } from "../pass.ts";
import { TemplateFault, unknownName } from "./fault.ts";
import type { Item } from "./items.ts";
import { asText } from "./markdown.ts";
import { printed } from "./text-buffer.ts";

export const LIST_FILTERS: Record<string, FilterImplOptions> = {
  // Liquid's own pass over a misspelt key, or refuse one that only some items have.
  sort,
  where: (rows: unknown, key: unknown, wanted?: unknown) => select(rows, key, wanted, true),
  reject: (rows: unknown, key: unknown, wanted?: unknown) => select(rows, key, wanted, false),
  map: (rows: unknown, key: unknown) => column([rows].flat(), printed(key)).map(([, value]) => value ?? null),
  group_by: (rows: unknown, key: unknown) =>
    [...groupBy(column([rows].flat(), printed(key)), ([, value]) => printed(value))].map(([, pairs]) => ({
      name: pairs[0]?.[1] ?? null,
      items: pairs.map(([row]) => row),
    })),
  table,
  list: (items: unknown, key: unknown = "description") =>
    column(itemsOf(items, "list"), printed(key))
      .map(([item, value]) => [`- ${linkTo(item, item.title)}`, asText(printed(value))].filter(Boolean).join(": "))
      .join("\n"),
  bodies: (items: unknown) =>
    itemsOf(items, "bodies")
      .map(({ body }) => body)
      .filter(Boolean)
      .join("\n\n"),
  text: (value: unknown) => asText(printed(value)),
};

/** The user's filters. A later pass's helper replaces an earlier one of that name, or one of ours. */
export function helpersOf(passes: readonly Pass[]): Record<string, FilterImplOptions> {
  return Object.fromEntries(
    passes.flatMap((pass) =>
      Object.entries(pass.helpers ?? {}).map(([name, helper]) => [
        name,
        (...values: unknown[]) => {
          try {
            const result = helper(...values);
            if (!(result instanceof Promise)) return result;
            // Or its rejection would end the process.
            result.catch(() => {});
            throw new Error("It returned a promise, and helpers are synchronous.");
          } catch (error) {
            const message = `The helper "${name}" of "${pass.name}" failed: ${oneLine(errorMessage(error))}`;
            throw new TemplateFault(message, "Mend the helper, or what it is given here.");
          }
        },
      ]),
    ),
  );
}

function itemsOf(value: unknown, filter: string): Item[] {
  if (Array.isArray(value) && value.every((item) => isRecord(item) && "link" in item)) return value;
  throw new TemplateFault(`${filter} takes files or atoms.`, `Write "skills/*/SKILL.md" | files | ${filter}.`);
}

/** Each row with its value under a key, which may have dots. One row at least must have that key. */
function column<Row>(rows: readonly Row[], key: string): [Row, unknown][] {
  const valueIn = (row: unknown): unknown =>
    key
      .split(".")
      .reduce((outer, step) => (isRecord(outer) && Object.hasOwn(outer, step) ? outer[step] : undefined), row);
  const pairs = rows.map((row): [Row, unknown] => [row, valueIn(row)]);
  if (pairs.length === 0 || pairs.some(([, value]) => value !== undefined)) return pairs;
  throw unknownName("key", key, isRecord(rows[0]) ? Object.keys(rows[0]).sort() : []);
}

/** A list matches if it holds the value. With none wanted, any value but false does. */
function select(rows: unknown, key: unknown, wanted: unknown, keepsMatches: boolean): unknown[] {
  const matches = (value: unknown): boolean =>
    wanted === undefined ? (value ?? false) !== false : [value].flat().some((one) => printed(one) === printed(wanted));
  return column([rows].flat(), printed(key)).flatMap(([row, value]) => (matches(value) === keepsMatches ? [row] : []));
}

/** Numbers by size, text in byte order, and last what has no value. `order` lists values that come first. */
function sort(rows: unknown, key?: unknown, ...order: unknown[]): unknown[] {
  const all = Array.isArray(rows) ? rows : [rows];
  const first = order.flat().map(printed);
  const pairs = key === undefined ? all.map((row) => [row, row]) : column(all, printed(key));
  const ranked = pairs.map(([row, value]) => {
    const text = printed(value);
    const number = text.trim() === "" ? Number.NaN : Number(text);
    const unlisted = first.length + (Number.isFinite(number) ? 0 : text === "" ? 2 : 1);
    return { row, text, number, rank: first.includes(text) ? first.indexOf(text) : unlisted };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank || a.number - b.number || compareText(a.text, b.text))
    .map(({ row }) => row);
}

/** A column is a key, or `Heading=key`. The first links to its file. */
function table(items: unknown, ...given: unknown[]): string {
  const rows = itemsOf(items, "table");
  const columns = (given.length > 0 ? given.flat().map(printed) : ["title", "description"]).map((typed, index) => {
    const key = typed.slice(typed.lastIndexOf("=") + 1).trim();
    const heading = typed.includes("=")
      ? typed.slice(0, typed.lastIndexOf("="))
      : key.replace(/^./u, (letter) => letter.toUpperCase());
    const cells = column(rows, key).map(([item, value]) =>
      index === 0 ? linkTo(item, value) : asText(printed(value)),
    );
    return [asText(heading), "---", ...cells];
  });
  return Array.from(
    { length: rows.length + 2 },
    (_, row) => `| ${columns.map((cells) => cells[row]).join(" | ")} |`,
  ).join("\n");
}

function linkTo({ link, path }: Item, label: unknown): string {
  return `[${asText(printed(label) || path)}](${link.replaceAll("|", "%7C")})`;
}
