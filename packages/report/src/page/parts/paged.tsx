import { formatNumber } from "@skillpress/model/text";
import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import { currentRoute, go } from "../model/route.ts";

/** A list that is longer than this has its buttons at both ends. */
const SHORT_LIST = 10;

interface Props<Item> {
  items: readonly Item[];
  size?: number;
  /** What the address calls its page. Each list of a view needs its own. */
  name?: string;
  children: (shown: Item[]) => ComponentChildren;
}

/** Every list goes through this, so the page stays small whatever the corpus. */
export function Paged<Item>({ items, size = 50, name = "page", children }: Props<Item>): VNode {
  const { view, query } = currentRoute();
  const list = useRef<HTMLDivElement>(null);
  const last = Math.max(1, Math.ceil(items.length / size));
  const page = Math.min(Math.max(Math.trunc(Number(query[name])) || 1, 1), last);
  const before = (page - 1) * size;
  const shown = items.slice(before, before + size);
  const button = (label: string, to: number): VNode => {
    const exists = to >= 1 && to <= last;
    const turn = (): void => {
      if (!exists || !view) return;
      // Reading goes on at the top of the list, so the focus goes to the same button there.
      list.current?.querySelector<HTMLElement>(`button[name=${label}]`)?.focus();
      go(view, { ...query, [name]: to > 1 ? String(to) : undefined });
    };
    // Not `disabled`, which would drop the keyboard's focus on the last page.
    return (
      <button type="button" name={label} aria-disabled={!exists} onClick={turn}>
        {label}
      </button>
    );
  };
  const pager = (live: "polite" | "off"): VNode => (
    <div class="pager">
      <span aria-live={live}>
        {formatNumber(before + 1)}–{formatNumber(before + shown.length)} of {formatNumber(items.length)}
      </span>
      {button("Previous", page - 1)}
      {button("Next", page + 1)}
    </div>
  );
  return (
    <div ref={list}>
      {last > 1 && pager("polite")}
      {children(shown)}
      {last > 1 && shown.length > SHORT_LIST && pager("off")}
    </div>
  );
}
