import type { ManifestHost } from "@skillpress/model/hosts/manifests";
import { type JsonFile, type Node, pairsOf } from "./json-file.ts";
import type { Entry } from "./manifests.ts";
import type { ObjectShape, Shape } from "./shape.ts";

/** A JSON file as one host reads it. */
export interface HostFile {
  file: JsonFile;
  host: ManifestHost;
  /** Every host that reads it, `host` among them. */
  readers: ManifestHost[];
  shape: Shape;
  /** Where its paths start: the plugin's folder, or the project's. Absent for a plugin that is not in the repo. */
  folder?: string;
  /** It configures the repo itself, and no plugin. */
  isProject?: true;
}

/** A value in such a file, with the shape that the host expects of it. */
export interface Value extends HostFile {
  node: Node;
  /** Such as `plugins[0].source`. Empty for the whole file. */
  label: string;
  topic?: Shape["topic"];
  /** Set if it is an object, and may be one. */
  object?: ObjectShape;
  /** The marketplace entry that it is in. */
  entry?: Entry;
}

/** A file's values, outermost first, as far down as the host's format is known. */
export function valuesIn(hostFile: HostFile, entries: ReadonlyMap<Node, Entry>): Value[] {
  const values: Value[] = [];
  const visit = (outer: HostFile & Partial<Value>, node: Node, shape: Shape, label: string): void => {
    const entry = entries.get(node);
    const expected = node.type === "object" ? shape.object : undefined;
    const object = typeof expected === "function" ? expected(node) : expected;
    const value: Value = { ...outer, ...(entry && { entry, folder: entry.folder }), node, shape, label, object };
    value.topic ??= shape.topic;
    values.push(value);
    if (node.type === "array" && shape.array) {
      for (const [index, item] of (node.children ?? []).entries())
        visit(value, item, shape.array, `${label}[${index}]`);
    }
    for (const [name, item] of new Map(pairsOf(node).map((pair) => [pair.name, pair.value]))) {
      const inner = object?.keys && Object.hasOwn(object.keys, name) ? object.keys[name] : object?.rest;
      // What lies under a key that is no event has that key's finding.
      if (object?.isEvents && name === "hooks") continue;
      if (inner) visit(value, item, inner, label ? `${label}.${name}` : name);
    }
  };
  if (hostFile.file.root) visit(hostFile, hostFile.file.root, hostFile.shape, "");
  return values;
}
