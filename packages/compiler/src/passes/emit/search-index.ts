import { SEARCH_INDEX_FILE } from "@skillpress/model/layout";
import type { ListedBuild } from "../../emit/linked-build.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

export const searchIndex = {
  name: "search-index",
  layout: "prime",
  emit: async ({ atoms, tools }: ListedBuild) => [[SEARCH_INDEX_FILE, await tools.writeSearchIndex(atoms)]],
} satisfies BuiltInPass;
