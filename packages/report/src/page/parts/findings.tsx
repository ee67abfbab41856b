import type { Diagnostic, Location } from "@skillpress/model/diagnostic";
import type { VNode } from "preact";
import type { Report } from "../model/report.ts";
import { href } from "../model/route.ts";
import { Paged } from "./paged.tsx";
import { Quote } from "./quote.tsx";

const MOST_RELATED = 20;

function Place({ report, at }: { report: Report; at: Location }): VNode {
  const atom = report.byFile.get(at.file);
  return (
    <a class="path" href={atom && href("atom", { id: atom.id, line: String(at.line) })}>
      {at.file}:{at.line}:{at.column}
    </a>
  );
}

export function Findings({ report, items, name }: { report: Report; items: Diagnostic[]; name?: string }): VNode {
  return (
    <Paged items={items} size={25} name={name}>
      {(shown) => (
        <ul class="findings">
          {shown.map((found, index) => (
            <li key={index} class={found.severity}>
              <p class="facts">
                <b>{found.severity}</b>
                <code>{found.rule}</code>
                <Place report={report} at={found} />
              </p>
              <p>{found.message}</p>
              <Quote report={report} file={found.file} line={found.line} />
              {found.related?.slice(0, MOST_RELATED).map((other, position) => (
                <p key={position} class="muted">
                  <Place report={report} at={other} /> {other.message}
                </p>
              ))}
              {found.hint && <p class="muted">{found.hint}</p>}
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}
