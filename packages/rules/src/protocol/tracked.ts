import type { CheckedFile, Repo } from "../repo.ts";
import { activeExtensions } from "./extensions.ts";

export const TIMESTAMP_KEYS = ["committed_at", "created_at", "updated_at"];

/** Those of `keys` that a tracked document gives a value. */
export function trackedFields(file: CheckedFile, repo: Repo, keys: readonly string[]): string[] {
  return activeExtensions(file, repo).has("tracking") ? keys.filter((key) => (file.data[key] ?? "") !== "") : [];
}

/** In milliseconds, if the value is a real moment in ISO 8601, in UTC and with a `Z`. */
export function utcTime(value: unknown): number | undefined {
  const minute = /^(\d{4}-\d\d-\d\dT\d\d:\d\d)(?::\d\d(?:\.\d+)?)?Z$/.exec(typeof value === "string" ? value : "")?.[1];
  const time = minute ? Date.parse(String(value)) : Number.NaN;
  // Date takes 30 February for a day in March.
  return minute && !Number.isNaN(time) && new Date(time).toISOString().startsWith(minute) ? time : undefined;
}
