import { SEARCH_INDEX_FILE } from "@skillpress/model/layout";
import type { BuiltInPass } from "../built-in-pass.ts";

export const searchIndex: BuiltInPass = {
  name: "search-index",
  layout: "prime",
  emit: async ({ atoms, tools }) => [[SEARCH_INDEX_FILE, await tools.writeSearchIndex(atoms)]],
};
