// A repo's files, paths and settings.
export { refusePlugins } from "../config/refuse-plugins.ts";
export { CONFIG_FILES, type ConfigEntry, type Settings } from "../config/settings.ts";
export { NOT_SHIPPED } from "../discover/choose-contents.ts";
export { Corpus } from "../discover/corpus.ts";
export { diskFileSystem, memoryFileSystem, realRoot } from "../discover/file-system.ts";
export { FIXTURES, isFixture } from "../discover/fixtures.ts";
export { GENERATED, GeneratedFiles } from "../discover/generated.ts";
export { wouldGitIgnore } from "../discover/ignored-by-git.ts";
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
export { holdsPrivateKey } from "../discover/secrets.ts";
export { IGNORED } from "../discover/walk.ts";
export { LIMITS } from "../limits.ts";
