import { basename } from "node:path";
import { CONFIG_FILES, type ConfigEntry } from "@skillpress/compiler/repo";
import { decodeText } from "@skillpress/model/decode";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { readInside } from "@skillpress/model/read-inside";

/** The plugins that a repo lists, and the first fault of a configuration that may have meant to list some. */
export async function configuredPlugins(root: string): Promise<{ entries: ConfigEntry[]; fault?: Diagnostic }> {
  const read = (path: string): Buffer | undefined => readInside(root, path);
  // A search should not wait for the readers of YAML to load.
  const mayList = CONFIG_FILES.map(read).some((bytes) => bytes && decodeText(bytes).text.includes("plugins"));
  if (!mayList) return { entries: [] };
  const { loadSettings } = await import("@skillpress/compiler/config");
  const { settings, diagnostics } = await loadSettings(read, basename(root), {});
  return { entries: settings.plugins, fault: diagnostics.find(({ severity }) => severity === "error") };
}
