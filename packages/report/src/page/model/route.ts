import { saveScroll } from "./scroll.ts";

const VIEWS = ["tokens", "atoms", "atom", "diagnostics"] as const;
export type View = (typeof VIEWS)[number];

export type Query = Record<string, string | undefined>;

export interface Route {
  /** Absent where the address names none. */
  view: View | undefined;
  query: Query;
}

export function href(view: View, query: Query = {}): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  // Both are legal in a fragment, and ids are full of them.
  const text = new URLSearchParams(given).toString().replaceAll("%40", "@").replaceAll("%2F", "/");
  return `#${view}${text && `?${text}`}`;
}

export function atomHref(id: string): string {
  return href("atom", { id });
}

export function currentRoute(): Route {
  const [name, ...rest] = location.hash.slice(1).split("?");
  return {
    view: VIEWS.find((view) => view === (name || "tokens")),
    query: Object.fromEntries(new URLSearchParams(rest.join("?"))),
  };
}

/** Refining a view adds no step to the history. */
export function go(view: View, query: Query): void {
  if (currentRoute().view === view) location.replace(href(view, query));
  else {
    saveScroll();
    location.assign(href(view, query));
  }
  // The browser's own event may come after the next key, which would then meet the old view.
  dispatchEvent(new HashChangeEvent("hashchange"));
}
