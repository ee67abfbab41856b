import { render } from "preact";
import { APP_ELEMENT, DATA_ELEMENT, type ReportData, SEARCH_ELEMENT } from "../html/data.ts";
import { App } from "./app.tsx";
import { readEmbedded, readEmbeddedBytes } from "./model/embedded.ts";
import { indexReport } from "./model/report.ts";
import { trackScroll } from "./model/scroll.ts";

async function start(root: HTMLElement): Promise<void> {
  try {
    const report = indexReport(
      ...(await Promise.all([readEmbedded<ReportData>(DATA_ELEMENT), readEmbeddedBytes(SEARCH_ELEMENT)])),
    );
    root.replaceChildren();
    trackScroll();
    render(<App report={report} />, root);
  } catch (error) {
    root.textContent = `The report cannot be read (${error}). Build it again, or open it in a newer browser.`;
  }
}

void start(document.getElementById(APP_ELEMENT) ?? document.body);
