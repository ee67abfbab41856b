import type { Report } from "../model/report.ts";
import type { Query } from "../model/route.ts";

export interface ViewProps {
  report: Report;
  query: Query;
}
