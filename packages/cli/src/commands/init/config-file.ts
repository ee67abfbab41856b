import { isDeepStrictEqual } from "node:util";
import { CONFIG_FILES } from "@skillpress/compiler/repo";
import { isRecord } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import { parseTextYaml } from "@skillpress/model/formats/text-yaml";
import type { Layout } from "@skillpress/model/layout";
import { type Change, created, kept, readToEdit } from "./change.ts";
import type { Survey } from "./survey.ts";
import { configText } from "./templates.ts";
import { withLayout } from "./with-layout.ts";

/** A configuration that is there already changes only to take the layout that was asked for. */
export function planConfigFile(root: string, { configFile, pack, lockedRanges }: Survey, layout?: Layout): Change {
  const choice = `chooses the ${layout} layout`;
  if (!configFile) {
    const detail = `names the pack ${pack.name}${layout ? `, and ${choice}` : ""}`;
    return created(CONFIG_FILES[0], configText(pack.name, lockedRanges, layout), detail);
  }
  const before = layout && readToEdit(root, configFile);
  const settings = before && settingsIn(before);
  if (!layout || !before || settings?.layout === layout) return kept(configFile);

  const bytes = withLayout(before, layout);
  if (settings && isDeepStrictEqual(settingsIn(bytes), { ...settings, layout })) {
    return { path: configFile, state: "updated", detail: choice, bytes };
  }
  throw new SkillpressError(
    "config-not-editable",
    `${configFile} has a fault, or is laid out in a way that init cannot edit.`,
    {
      hint: `Put \`layout: ${layout}\` in it yourself, and run init again. Nothing was changed.`,
    },
  );
}

function settingsIn(bytes: Uint8Array): Record<string, unknown> | undefined {
  const { data, fault } = parseTextYaml(bytes);
  const settings = data || {};
  return !fault && isRecord(settings) ? settings : undefined;
}
