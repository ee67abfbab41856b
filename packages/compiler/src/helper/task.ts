import type { SearchTask } from "../emit/search-file.ts";
import type { SharedCreation } from "../write/create-files.ts";
import type { InspectionTask } from "../write/inspection.ts";

export type Task = { inspect: InspectionTask } | { create: SharedCreation } | { search: SearchTask };
