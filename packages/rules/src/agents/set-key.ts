import type { CheckedFile } from "../repo.ts";
import type { Edit } from "../rule.ts";

/**
 * Gives a value to a top-level key that is absent, or empty on its own line. `yaml` is written as it is.
 * A value that someone chose is never replaced.
 */
export function setEmptyKey({ frontmatter, data, lines }: CheckedFile, key: string, yaml: string): Edit[] | undefined {
  if (!frontmatter || frontmatter.repeatedKeys.length > 0) return undefined;
  const [first] = Object.keys(data);
  const { open, close } = frontmatter.range;
  // In a flow mapping, an indented one or after `...`, a new line would not be a new key.
  const isPlain = first !== undefined && !/^(?:\{|\.\.\.)/m.test(lines.slice([open + 1, close - 1]));
  if (!isPlain || frontmatter.locateKey(first).column !== 1) return undefined;
  if (!Object.hasOwn(data, key))
    return [{ start: lines.offset(close), end: lines.offset(close), text: `${key}: ${yaml}\n` }];

  const value = data[key];
  const { line } = frontmatter.locateKey(key);
  const [, head, empty] = /^([\w-]+:)([ \t]*(?:\[ *\]|""|''|~|null)|)(?:[ \t]+#.*|[ \t]*)$/.exec(lines.at(line)) ?? [];
  if (head !== `${key}:` || empty === undefined || (empty === "" && value !== null)) return undefined;
  const start = lines.offset(line) + head.length;
  return [{ start, end: start + empty.length, text: ` ${yaml}` }];
}
