import { render } from "preact";
import { APP_ELEMENT, DATA_ELEMENT, type ReportData } from "../html/data.ts";
import { App } from "./app.tsx";
import { readEmbedded } from "./model/embedded.ts";
import { indexReport } from "./model/report.ts";

async function start(root: HTMLElement): Promise<void> {
  try {
    const report = indexReport(await readEmbedded<ReportData>(DATA_ELEMENT));
    root.replaceChildren();
    render(<App report={report} />, root);
  } catch (error) {
    root.textContent = `The report cannot be read (${error}). Build it again, or open it in a newer browser.`;
  }
}

void start(document.getElementById(APP_ELEMENT) ?? document.body);
