import { textOf } from "@skillpress/compiler/markdown";
import { isRecord } from "@skillpress/model/collections";
import { HOSTS } from "@skillpress/model/hosts/table";
import { toolEntries } from "@skillpress/rules/agents/tool-entries";
import type { Draft } from "../translate/draft.ts";
import type { PackageFormat } from "../translate/format.ts";

const { description: LONGEST, compatibility: LONGEST_COMPATIBILITY } = HOSTS.spec.characters;
const ONLY_WHEN_ASKED = "Use only when the user asks for this skill by name. ";

/** Zips of single skills, whose frontmatter has only the keys of the specification. */
export const claudeUpload: PackageFormat = {
  host: "claude-upload",
  skill(draft) {
    const { host, part } = draft;
    const start = draft.userOnly() ? ONLY_WHEN_ASKED : "";
    if (start)
      draft.loosen(
        "disable-model-invocation",
        `${host} cannot keep a skill from the model, so only its description asks that.`,
      );
    const written = draft.description(LONGEST - start.length);
    const description = start + written.replaceAll("<", "‹").replaceAll(">", "›");
    if (/[<>]/.test(written))
      draft.change("description", `${host} refuses < and > in a description, so they become ‹ and ›.`);
    const [compatibility, tools] = [textOf(part.data.compatibility), draft.take("allowed-tools")];
    return draft.markdown({
      name: draft.name,
      description,
      license: textOf(draft.take("license")),
      "allowed-tools": Array.isArray(tools) ? toolEntries(tools).join(", ") : tools,
      ...(compatibility &&
        compatibility.length <= LONGEST_COMPATIBILITY && { compatibility: textOf(draft.take("compatibility")) }),
      metadata: flatMetadata(draft),
    });
  },
};

function flatMetadata(draft: Draft): Record<string, string> | undefined {
  if (!isRecord(draft.part.data.metadata)) return undefined;
  const entries = Object.entries(draft.take("metadata") ?? {});
  const isNested = (value: unknown): boolean => typeof value === "object" && value !== null;
  if (entries.some(([, value]) => isNested(value)))
    draft.change("metadata", `${draft.host} takes only text under \`metadata\`, so lists and mappings become JSON.`);
  return Object.fromEntries(
    entries.map(([key, value]) => [key, isNested(value) ? JSON.stringify(value) : String(value ?? "")]),
  );
}
