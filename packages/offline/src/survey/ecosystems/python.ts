import { PYTHON_REQUIREMENT, pythonDependencies, readToml } from "@skillpress/model/project-manifests";
import { type Ecosystem, type Found, findInLines, locate } from "./ecosystem.ts";

/** Well-known modules whose package has another name. */
const PACKAGES = new Map(
  Object.entries({
    attr: "attrs",
    bs4: "beautifulsoup4",
    cv2: "opencv-python",
    dateutil: "python-dateutil",
    dotenv: "python-dotenv",
    grpc: "grpcio",
    jwt: "pyjwt",
    PIL: "pillow",
    pythonjsonlogger: "python-json-logger",
    sklearn: "scikit-learn",
    xdist: "pytest-xdist",
    yaml: "pyyaml",
  }),
);

export const python: Ecosystem = {
  manifests: /(?:^|\/)(?:pyproject\.toml|Pipfile|(?:[\w.-]*requirements[\w.-]*|requirements\/[^/]+)\.(?:txt|in))$/,
  languages: { py: "python", pyi: "python" },
  prose: /#.*|"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
  dependencies: (text, path) =>
    /\.(?:txt|in)$/.test(path) ? fromRequirements(text) : locate(text, pythonDependencies(readToml(text))),
  imports: /^\s*(?:from (\w+)[\w.]* import\b|import (\w+))/,
  packageOf: (module) => PACKAGES.get(module) ?? module,
};

function fromRequirements(text: string): Found[] {
  // A compiled file also pins what its dependencies need. Only a "via -r" or "via name (file)" note marks a direct one.
  const entries = findInLines(text, PYTHON_REQUIREMENT);
  const lines = text.split("\n");
  return entries.filter(({ line }, index) => {
    const notes = lines.slice(line - 1, (entries[index + 1]?.line ?? lines.length + 1) - 1).join(" ");
    return !notes.includes("# via") || /-r |\(\S+\)/.test(notes);
  });
}
