import { anyFile, skillFile } from "../example-files.ts";

export const TRIGGERS = "triggers:\n  request: deploy, release";

/** A manifest with one entry, and below it the skill `deploy` with the given header. */
export function manifestFiles(entry: string, header = TRIGGERS): Record<string, string> {
  const manifest = `triggers:\n  reason: A manifest.\nondemand:\n  - ${entry.replaceAll("\n", "\n    ")}`;
  return {
    ...skillFile(manifest, "Lists rare skills.", "rare"),
    ...anyFile("skills/rare/deploy/SKILL.md", `name: deploy\ndescription: Ships a release.\n${header}`),
  };
}

/** A tracked document with some fields changed. An undefined one is left out. */
export function trackedFile(changes: Record<string, string | undefined> = {}, body?: string): Record<string, string> {
  const fields = {
    created_at: "2026-03-01T09:00:00Z",
    updated_at: "2026-03-04T17:30:00Z",
    repo: "billing",
    branch: "main",
    commit: "4f2a9c1",
    committed_at: "2026-02-27T11:15:42Z",
    ...changes,
  };
  const yaml = Object.entries(fields).flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${value}`));
  return anyFile("notes/billing.md", yaml.join("\n"), body);
}
