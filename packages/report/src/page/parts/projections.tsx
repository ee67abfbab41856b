import { LEVELS } from "@skillpress/model/atom";
import { formatNumber } from "@skillpress/model/text";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Projections, ReportAtom } from "../../html/data.ts";
import { budgetOf } from "../model/budgets.ts";
import { projectionsOf } from "../model/embedded.ts";
import type { Report } from "../model/report.ts";
import { savedScroll } from "../model/scroll.ts";
import { Excess } from "./figures.tsx";

export function ProjectionPanes({ report, atom }: { report: Report; atom: ReportAtom }): VNode {
  const [texts, setTexts] = useState<Projections>();
  useEffect(() => void projectionsOf(atom).then(setTexts), [atom]);
  // The page has its full height only once the text is in.
  const [scroll] = useState(savedScroll);
  useLayoutEffect(() => {
    if (texts && scroll) scrollTo(0, scroll);
  }, [texts, scroll]);
  return (
    <div class="projections">
      {LEVELS.map((level) => {
        const [tokens, budget] = [atom.tokens[level], budgetOf(report, atom, level)];
        return (
          <section key={level} aria-label={level}>
            <h3>
              {level}
              <span class="muted">
                {formatNumber(tokens)} {budget && `of ${formatNumber(budget)} `}tokens
              </span>
              <Excess tokens={tokens - (budget ?? tokens)} />
            </h3>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
            <pre tabIndex={0}>{texts?.[level]}</pre>
          </section>
        );
      })}
    </div>
  );
}
