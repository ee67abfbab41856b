export const FIXTURES = /^(?:_*(?:tests?[-_]?)?fixtures?_*|test[-_]?data|__snapshots__|__file_snapshots__)$/i;
const HOLDER = /^(?:skills|plugins|agents|commands|rules)$/;

/** Whether a folder is a test's input. A skill, a plugin or a group of them may itself be called `test`. */
export function isFixture(folder: string): boolean {
  const names = folder.split("/");
  return names.some(
    (name, at) => (FIXTURES.test(name) || /^_*tests?_*$/i.test(name)) && !HOLDER.test(names[at - 1] ?? ""),
  );
}
