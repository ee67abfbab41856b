import { formatNumber } from "@skillpress/model/text";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Report } from "./model/report.ts";
import { currentRoute, go, href, type Route, type View } from "./model/route.ts";
import { savedScroll } from "./model/scroll.ts";
import { NotFound } from "./parts/not-found.tsx";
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

const TABS = { tokens: "Tokens", atoms: "Atoms", diagnostics: "Diagnostics" };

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
      maxLength={10_000}
      aria-label="Search atoms"
      placeholder="Describe a task, or search ( / )"
      onInput={({ currentTarget }) =>
        go("atoms", { ...(route.view === "atoms" && route.query), q: currentTarget.value, page: undefined })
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
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  const route = useMemo(currentRoute, [hash]);
  const { view, query } = route;
  const section = view === "atom" ? "atoms" : view;
  const place = view ? href(view, { id: query.id, cluster: query.cluster, skip: query.skip, line: query.line }) : hash;
  const main = useRef<HTMLElement>(null);
  const shown = useRef(place);
  useLayoutEffect(() => {
    const names = [main.current?.querySelector("h1")?.textContent, section && TABS[section], report.name];
    document.title = `${[...new Set(names)].filter(Boolean).join(" · ")} · Skillpress report`;
    const isNew = shown.current !== place;
    shown.current = place;
    // As on a new page, reading starts again at the top, unless a search is being typed.
    const top = savedScroll() ?? (isNew ? 0 : undefined);
    if (top !== undefined) scrollTo(0, top);
    const isTyping = view === "atoms" && document.activeElement?.matches("input");
    if (isNew && !isTyping) main.current?.focus({ preventScroll: true });
  }, [route]);

  const tab = (target: keyof typeof TABS, count?: number): VNode => (
    <a href={href(target)} aria-current={target === section ? "page" : undefined}>
      {TABS[target]} {count !== undefined && <span class="count">{formatNumber(count)}</span>}
    </a>
  );
  const Page = view && PAGES[view];
  return (
    <>
      <header>
        <p class="pack">
          <b>{report.name}</b> <span class="muted">{report.version}</span>
        </p>
        <nav aria-label="Views">
          {tab("tokens")}
          {tab("atoms", report.atoms.length)}
          {tab("diagnostics", report.diagnostics.length)}
        </nav>
        <SearchBox route={route} />
      </header>
      <main ref={main} tabIndex={-1}>
        {Page ? <Page key={place} report={report} query={query} /> : <NotFound what="view" name={hash} />}
      </main>
    </>
  );
}
