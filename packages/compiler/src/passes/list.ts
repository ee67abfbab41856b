import type { BuiltInPass } from "./built-in-pass.ts";
import { subjects } from "./collect/subjects.ts";
import { indexes } from "./emit/indexes.ts";
import { manifest } from "./emit/manifest.ts";
import { offline } from "./emit/offline.ts";
import { packInfo } from "./emit/pack-info.ts";
import { pinSets } from "./emit/pin-sets.ts";
import { searchIndex } from "./emit/search-index.ts";
import { shards } from "./emit/shards.ts";
import { sources } from "./emit/sources.ts";
import { mentions } from "./infer/mentions.ts";
import { references } from "./infer/references.ts";
import { seeAlso } from "./infer/see-also.ts";
import { templates } from "./transform/templates.ts";
import { edges } from "./validate/edges.ts";
import { fields } from "./validate/fields.ts";
import { names } from "./validate/names.ts";
import { noSources } from "./validate/no-sources.ts";

/** Each stage calls its hook on these in order, and then on the user's passes. */
export const BUILT_IN_PASSES: readonly BuiltInPass[] = [
  // transform
  templates,
  // collect
  subjects,
  // infer
  seeAlso,
  mentions,
  references,
  // validate
  noSources,
  names,
  fields,
  edges,
  // emit; the search index is first, since it can be made while the others run
  searchIndex,
  sources,
  manifest,
  indexes,
  shards,
  packInfo,
  offline,
  pinSets,
];
