import { sha256 } from "@skillpress/model/hash";
import { safeName, slugify } from "@skillpress/model/ids";

const LONGEST = 64;

/** A name that every host takes: `a-z`, digits and single hyphens. Made of the first text that loses no word so. */
export function portableName(name: string, ...others: string[]): string {
  const slugs = [name, ...others].map((text) => slugify(text.normalize("NFD").replace(/[\u0300-\u036f]/g, "")));
  const whole = slugs.find((slug) => /^[a-z\d-]+$/.test(slug) && slug.length <= LONGEST && safeName(slug) === slug);
  if (whole) return whole;
  const start = slugify(
    slugify(name)
      .replace(/[^a-z\d]/g, "-")
      .slice(0, LONGEST - 9),
  );
  return `${start || "unnamed"}-${sha256(name).slice(0, 8)}`;
}
