import { formatNumber } from "@skillpress/model/text";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Report } from "./model/report.ts";
import { currentRoute, go, href, type Route, type View } from "./model/route.ts";
import { AtomView } from "./views/atom.tsx";
import { AtomsView } from "./views/atoms.tsx";
import { DiagnosticsView } from "./views/diagnostics.tsx";
import type { ViewProps } from "./views/props.ts";
import { TokensView } from "./views/tokens.tsx";

const PAGES: Record<View, (props: ViewProps) => VNode> = {
  tokens: TokensView,
  atoms: AtomsView,
  atom: AtomView,
  diagnostics: DiagnosticsView,
};

function SearchBox({ route }: { route: Route }): VNode {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const focusOnSlash = (event: KeyboardEvent): void => {
      if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target === box.current) return;
      event.preventDefault();
      box.current?.focus();
      box.current?.select();
    };
    addEventListener("keydown", focusOnSlash);
    return () => removeEventListener("keydown", focusOnSlash);
  }, []);
  // From the address, not from `route`, which lags behind fast typing.
  useLayoutEffect(() => {
    const text = currentRoute().query.q ?? "";
    if (box.current && box.current.value !== text) box.current.value = text;
  }, [route]);
  return (
    <input
      ref={box}
      type="search"
      aria-label="Search atoms"
      placeholder="Search names and text ( / )"
      onInput={({ currentTarget }) =>
        go("atoms", { ...(route.view === "atoms" && route.query), q: currentTarget.value })
      }
      onKeyDown={(event) => {
        if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
        event.preventDefault();
        document.querySelector<HTMLElement>(".results a")?.focus();
      }}
    />
  );
}

export function App({ report }: { report: Report }): VNode {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const follow = (): void => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  const { view, query } = route;
  const place = href(view, { id: query.id, cluster: query.cluster });
  const main = useRef<HTMLElement>(null);
  const shown = useRef(place);
  // As on a new page, reading starts again at the top, unless a search is being typed.
  useLayoutEffect(() => {
    if (shown.current === place) return;
    shown.current = place;
    scrollTo(0, 0);
    if (view !== "atoms" || !document.activeElement?.matches("input")) main.current?.focus({ preventScroll: true });
  }, [place, view]);

  const tab = (target: View, title: string, count?: number): VNode => (
    <a href={href(target)} aria-current={target === (view === "atom" ? "atoms" : view) ? "page" : undefined}>
      {title} {count !== undefined && <span class="count">{formatNumber(count)}</span>}
    </a>
  );
  const Page = PAGES[view];
  return (
    <>
      <header>
        <p class="pack">
          <b>{report.name}</b> <span class="muted">{report.version}</span>
        </p>
        <nav aria-label="Views">
          {tab("tokens", "Tokens")}
          {tab("atoms", "Atoms", report.atoms.length)}
          {tab("diagnostics", "Diagnostics", report.diagnostics.length)}
        </nav>
        <SearchBox route={route} />
      </header>
      <main ref={main} tabIndex={-1}>
        <Page key={place} report={report} query={query} />
      </main>
    </>
  );
}
