import { sum } from "@skillpress/model/collections";
import { formatNumber, plural } from "@skillpress/model/text";
import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Share } from "../model/shares.ts";
import { RoleTag } from "./role-tag.tsx";

const MOST_TILES = 100;
/** In square pixels. Smaller shares are pooled into one tile. */
const LEAST_AREA = 500;
const HEADING = 22;

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

interface Tile extends Box {
  name: string;
  tokens: number;
  share?: Share;
  /** Where a pooled tile leads. */
  within?: Share;
  isGroup?: boolean;
}

function tile(shares: Share[], box: Box, gap: number): Tile[] {
  type Datum = Pick<Tile, "name" | "tokens" | "share">;
  const least = (sum(shares, ({ tokens }) => tokens) * LEAST_AREA) / (box.width * box.height);
  const large = shares.slice(0, MOST_TILES).filter(({ tokens }) => tokens >= least);
  const kept = shares.length - large.length === 1 ? shares : large;
  const data: Datum[] = kept.map((share) => ({ name: share.name, tokens: share.tokens, share }));
  const pooled = shares.slice(kept.length);
  if (pooled.length > 0) {
    const name = `${formatNumber(pooled.length)} ${kept.length > 0 ? "smaller" : "parts"}`;
    data.push({ name, tokens: sum(pooled, ({ tokens }) => tokens) });
  }
  const top: Datum = { name: "", tokens: 0 };
  const root = hierarchy(top, (datum) => (datum === top ? data : undefined)).sum(({ tokens }) => tokens);
  const layOut = treemap<Datum>().tile(treemapSquarify.ratio(1.2)).paddingInner(gap).round(true);
  // Laid out narrow and then stretched, tiles come out wide, as their labels are.
  const stretch = 2;
  return (layOut.size([box.width / stretch, box.height])(root).children ?? []).map(({ data, x0, x1, y0, y1 }) => ({
    ...data,
    left: box.left + x0 * stretch,
    top: box.top + y0,
    width: (x1 - x0) * stretch + (x1 * stretch < box.width - stretch ? gap : 0),
    height: y1 - y0,
  }));
}

/** A tile with room shows its own parts under a heading. */
function withParts(outer: Tile): Tile[] {
  const parts = outer.width > 70 && outer.height > 44 ? (outer.share?.parts() ?? []) : [];
  if (parts.length === 0) return [outer];
  const { left, top, width, height } = outer;
  const inner = { left: left + 3, top: top + HEADING, width: width - 6, height: height - HEADING - 3 };
  return [{ ...outer, isGroup: true }, ...tile(parts, inner, 1).map((part) => ({ ...part, within: outer.share }))];
}

function TileView({ name, tokens, share, within, isGroup, left, top, width, height }: Tile): VNode {
  const over = share?.excess ? `, ${formatNumber(share.excess)} over budget` : "";
  const isLabelled = width > 56 && height > 19;
  const isTall = !isGroup && height > 50;
  return (
    <a
      class={`tile ${isGroup ? "group" : (share?.role ?? "pooled")}${over && " over"}${isTall ? " tall" : ""}`}
      href={(share ?? within)?.href}
      tabIndex={-1}
      title={`${name}: ${plural(tokens, "token")}${over}`}
      style={{ left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }}
    >
      {isLabelled && <b>{name}</b>}
      {(isGroup ? width > 210 : isLabelled && height > 36) && <small>{formatNumber(tokens)}</small>}
    </a>
  );
}

/** For the eye and the pointer. The table beside it has the same links for the keyboard. */
export function Treemap({ shares }: { shares: Share[] }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState<Box>();
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const measure = (): void => setBox({ left: 0, top: 0, width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  const tiles = box ? tile(shares, box, 3).flatMap(withParts) : [];
  const roles = new Set(tiles.flatMap(({ share, isGroup }) => (share && !isGroup ? share.role : [])));
  return (
    <div aria-hidden="true">
      <div class="treemap" ref={frame}>
        {tiles.map(TileView)}
      </div>
      <p class="legend">
        {[...roles].sort().map((role) => (
          <RoleTag key={role} name={role} />
        ))}
        {tiles.some(({ share }) => share?.excess) && <span class="tag flagged">over budget</span>}
        <span>Area is tokens at the full level. Choose a tile to look inside.</span>
      </p>
    </div>
  );
}
