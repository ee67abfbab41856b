import { packedFiles } from "../../emit/packed/packed-files.ts";
import { toShardContents } from "../../emit/packed/unpacked.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

/** The atoms, the indexes and the manifest of a packed build. */
export const shards: BuiltInPass = {
  name: "shards",
  layout: "packed",
  emit(build) {
    const { name, version } = build.manifest;
    const head = { name, version, index_budget: build.settings.indexBudget };
    return packedFiles(head, toShardContents(build), build.tools.writeShards);
  },
};
