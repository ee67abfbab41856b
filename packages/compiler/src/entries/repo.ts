// A repo's files, paths and configuration.
export { loadSettings } from "../config/load-settings.ts";
export { readJsonFile, readYamlFile } from "../config/read-mapping.ts";
export { refusePlugins } from "../config/refuse-plugins.ts";
export { CONFIG_FILES, type ConfigEntry, type Settings } from "../config/settings.ts";
export { Corpus } from "../discover/corpus.ts";
export { diskFileSystem, memoryFileSystem, realRoot } from "../discover/file-system.ts";
export { DEFAULT_OUT } from "../discover/output-folder.ts";
export {
  ancestors,
  baseName,
  childPath,
  folderOf,
  isCompanion,
  isLicence,
  isMarkdown,
  isWithin,
  pathBelow,
  withoutExtension,
} from "../discover/paths.ts";
export type { Place } from "../discover/place.ts";
export { LIMITS } from "../limits.ts";
