import { join } from "node:path";
import ts from "typescript";
import { PROJECT_ROOT } from "../run.ts";

const ENTRIES = { skillpress: "lib/index.d.ts", "skillpress/runtime": "lib/runtime.d.ts" };
/** What callers construct, and so what may gain no required field. */
const INPUT = /(Options|Request|Case)$/;

/** Each export of the shipped declarations, down to every field and every member of a union. */
export function apiFacts(): string[] {
  const files = Object.values(ENTRIES).map((path) => join(PROJECT_ROOT, path));
  const options = { strict: true, types: [], lib: ["lib.es2022.d.ts"], module: ts.ModuleKind.NodeNext };
  const program = ts.createProgram(files, options);
  return Object.keys(ENTRIES).flatMap((entry, index) =>
    exportFacts(program.getTypeChecker(), program.getSourceFile(files[index])).map((fact) => `api ${entry} ${fact}`),
  );
}

function exportFacts(checker: ts.TypeChecker, file: ts.SourceFile): string[] {
  const facts: string[] = [];
  const isOurs = (symbol?: ts.Symbol) => symbol?.declarations?.some((node) => node.getSourceFile() === file);
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(file)).map((alias) => {
    const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
    const isType = symbol.flags & ts.SymbolFlags.Type;
    return {
      name: alias.name,
      type: isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol),
    };
  });

  function describe(path: string, type: ts.Type, above: ts.Type[]): void {
    const inner = (step: string, next: ts.Type) => describe(path + step, next, [...above, type]);
    const named = above.length > 0 && !type.isUnion() && exported.find((other) => other.type === type);
    const isObject = type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection);
    const typeArguments = type.flags & ts.TypeFlags.Object ? checker.getTypeArguments(type as ts.TypeReference) : [];
    if (named) facts.push(`${path}: ${named.name}`);
    else if (above.includes(type)) facts.push(`${path}: recursive`);
    else if (type.isUnion()) for (const member of type.types) inner("", member);
    else if (!isObject || /^Pluggable/.test(checker.typeToString(type)))
      facts.push(`${path}: ${checker.typeToString(type)}`);
    else if (checker.isArrayLikeType(type)) for (const item of typeArguments) inner("[]", item);
    else if (type.symbol && !isOurs(type.symbol) && type.symbol.name !== "__type") {
      facts.push(`${path}: ${type.symbol.name}`);
      if (/Promise|Map|Set/.test(type.symbol.name))
        for (const [n, item] of typeArguments.entries()) inner(`<${n}>`, item);
    } else {
      for (const signature of type.getCallSignatures()) {
        const needed = signature.getDeclaration().parameters.filter((node) => !checker.isOptionalParameter(node));
        facts.push(`${path} needs ${needed.length} arguments`);
        for (const [n, parameter] of signature.parameters.entries())
          inner(`(${n})`, checker.getTypeOfSymbol(parameter));
        inner("()", signature.getReturnType());
      }
      for (const { type: value } of checker.getIndexInfosOfType(type)) inner(".*", value);
      const fields = type.getProperties().filter((field) => !field.declarations || isOurs(field));
      const isOptional = (field: ts.Symbol) => field.flags & ts.SymbolFlags.Optional;
      for (const field of fields)
        inner(`.${field.name}${isOptional(field) ? "?" : ""}`, checker.getTypeOfSymbol(field));
      const required = fields.filter((field) => !isOptional(field)).map(({ name }) => name);
      if (INPUT.test(path)) facts.push(`${path} needs [${required.sort()}]`);
    }
  }

  for (const { name, type } of exported) describe(name, type, []);
  return facts.filter((fact) => !fact.endsWith(": undefined"));
}
