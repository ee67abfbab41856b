import { oncePerObject } from "@skillpress/model/collections";
import { slugify } from "@skillpress/model/ids";
import { readJsonFile, textOf } from "./read-mapping.ts";

/** The name in a `plugin.json`, as written. Undefined if the file is unreadable or its name could not make a scope. */
export const pluginName = oncePerObject((bytes: Uint8Array): string | undefined => {
  const json = readJsonFile(bytes);
  const name = "cause" in json ? undefined : textOf(json.data.name);
  return name && slugify(name) ? name : undefined;
});
