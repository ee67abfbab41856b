import { sum } from "@skillpress/model/collections";
import { formatNumber, plural } from "@skillpress/model/text";
import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Share } from "../model/shares.ts";
import { LINE_HEIGHT, labelWidth, wordsFit, wrapLabel } from "../model/wrap-label.ts";
import { Lines } from "./lines.tsx";
import { RoleTag } from "./role-tag.tsx";

const MOST_TILES = 100;
/** In the whole chart, however small, so that opening the pooled tile always shows more. */
const FEWEST_TILES = 20;
/** In square pixels. Smaller shares are pooled into one tile. */
const LEAST_AREA = 500;
/** Across and down, what a tile keeps free around its label. */
const MARGIN = { x: 10, y: 3 };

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
  href: string;
  isGroup?: boolean;
}

/** The address that shows the same shares without so many of the largest. */
type Without = (largest: number) => string;

function tile(shares: Share[], box: Box, gap: number, without: Without, fewest = 0): Tile[] {
  type Datum = Pick<Tile, "name" | "tokens" | "share" | "href">;
  const least = (sum(shares, ({ tokens }) => tokens) * LEAST_AREA) / (box.width * box.height);
  const large = shares.slice(0, MOST_TILES).filter(({ tokens }, rank) => rank < fewest || tokens >= least);
  const kept = shares.length - large.length === 1 ? shares : large;
  const data: Datum[] = kept.map((share) => ({ name: share.name, tokens: share.tokens, href: share.href, share }));
  const pooled = shares.slice(kept.length);
  if (pooled.length > 0) {
    const name = `${formatNumber(pooled.length)} ${kept.length > 0 ? "smaller" : "parts"}`;
    data.push({ name, tokens: sum(pooled, ({ tokens }) => tokens), href: without(kept.length) });
  }
  const top: Datum = { name: "", tokens: 0, href: "" };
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

/** The whole name, or nothing where it would have to be cut. */
function labelOf({ name, width }: Tile, height: number, isBold: boolean): string[] {
  const room = width - MARGIN.x;
  if (!wordsFit(name, room, isBold)) return [];
  const lines = wrapLabel(name, room, isBold);
  return lines.length * LINE_HEIGHT + MARGIN.y <= height ? lines : [];
}

/** A tile with room shows its own parts under a heading. */
function withParts(outer: Tile): Tile[] {
  const { left, top, width, height, share, href } = outer;
  const lines = width > 70 ? labelOf(outer, height / 2, true).length : 0;
  const parts = lines > 0 ? (share?.parts() ?? []) : [];
  if (parts.length === 0) return [outer];
  const heading = lines * LINE_HEIGHT + 2 * MARGIN.y;
  const inner = { left: left + 3, top: top + heading, width: width - 6, height: height - heading - 3 };
  return [{ ...outer, isGroup: true }, ...tile(parts, inner, 1, (largest) => `${href}&skip=${largest}`)];
}

function TileView(shown: Tile): VNode {
  const { name, tokens, share, href, isGroup = false, left, top, width, height } = shown;
  const over = share?.excess ? `, ${formatNumber(share.excess)} over budget` : "";
  const lines = labelOf(shown, height, isGroup);
  const figure = formatNumber(tokens);
  const hasFigure = isGroup
    ? labelWidth(`${name} ${figure}`, true) + 2 * MARGIN.x <= width
    : (lines.length + 1) * LINE_HEIGHT + MARGIN.y <= height && labelWidth(figure) + MARGIN.x <= width;
  const label = `${name}: ${plural(tokens, "token")}${over}`;
  return (
    <a
      class={`tile ${isGroup ? "group" : (share?.role ?? "pooled")}${over && " over"}`}
      href={href}
      tabIndex={-1}
      title={label}
      aria-label={label}
      style={{ left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }}
    >
      {lines.length > 0 && (
        <b>
          <Lines lines={lines} />
        </b>
      )}
      {lines.length > 0 && hasFigure && <small>{figure}</small>}
    </a>
  );
}

/** Tab passes it by: the table beside it has the same links for the keyboard. */
export function Treemap({ shares, without }: { shares: Share[]; without: Without }): VNode {
  const frame = useRef<HTMLElement>(null);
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
  const tiles = box ? tile(shares, box, 3, without, FEWEST_TILES).flatMap(withParts) : [];
  const roles = new Set(tiles.flatMap(({ share, isGroup }) => (share && !isGroup ? share.role : [])));
  return (
    <div>
      <nav class="treemap" aria-label="Tokens by area" ref={frame}>
        {tiles.map(TileView)}
      </nav>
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
