import { formatNumber } from "@skillpress/model/text";
import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";

interface Props<Item> {
  items: readonly Item[];
  size?: number;
  children: (shown: Item[]) => ComponentChildren;
}

/** Every list goes through this, so the page stays small whatever the corpus. */
export function Paged<Item>({ items, size = 50, children }: Props<Item>): VNode {
  const [asked, setPage] = useState(0);
  const top = useRef<HTMLDivElement>(null);
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const page = Math.min(asked, last);
  const shown = items.slice(page * size, (page + 1) * size);
  // Not `disabled`, which would drop the keyboard's focus on the last page.
  const button = (label: string, to: number): VNode => (
    <button
      type="button"
      aria-disabled={to < 0 || to > last}
      onClick={() => {
        setPage(Math.max(0, Math.min(to, last)));
        top.current?.scrollIntoView({ block: "nearest" });
      }}
    >
      {label}
    </button>
  );
  return (
    <div>
      <div ref={top} />
      {children(shown)}
      {last > 0 && (
        <div class="pager">
          <span aria-live="polite">
            {formatNumber(page * size + 1)}–{formatNumber(page * size + shown.length)} of {formatNumber(items.length)}
          </span>
          {button("Previous", page - 1)}
          {button("Next", page + 1)}
        </div>
      )}
    </div>
  );
}
