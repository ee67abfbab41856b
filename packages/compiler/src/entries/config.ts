// Reading the configuration, which loads a YAML parser.
export { loadSettings } from "../config/load-settings.ts";
export { readJsonFile, readYamlFile } from "../config/read-mapping.ts";
