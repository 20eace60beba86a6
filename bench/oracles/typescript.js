// Prints what the TypeScript checker says each call in a folder goes to.
// Usage: node typescript.js ROOT
import path from "node:path";
import process from "node:process";
import ts from "typescript";

const IN_LIBRARY = -1;
const UNKNOWN = -2;

const root = path.resolve(process.argv[2]);
const paths = ts.sys.readDirectory(root, [".ts", ".tsx", ".js", ".mjs", ".cjs"], ["node_modules"]);
const program = ts.createProgram(paths, {
  allowJs: true,
  checkJs: true,
  strict: true,
  noEmit: true,
  allowImportingTsExtensions: true,
  types: [],
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
});
const checker = program.getTypeChecker();

/** @type {ts.Node[]} */
const nodes = [];
/** @param {ts.Node} node */
function collect(node) {
  nodes.push(node);
  ts.forEachChild(node, collect);
}
program.getSourceFiles().filter((file) => paths.includes(file.fileName)).forEach(collect);

/**
 * @param {ts.Node} node
 * @param {string} name
 * @param {number} number the function that the name defines or calls
 */
function fact(node, name, number) {
  const file = node.getSourceFile();
  const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
  return { file: path.relative(root, file.fileName), line, name, function: number };
}

/**
 * Returns the name of a declaration whose calls the checker ties to one piece of code.
 * @param {ts.Node} node
 * @returns {ts.Node | undefined}
 */
function definedName(node) {
  if (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) return node.name;
  if (ts.isMethodDeclaration(node) || ts.isMethodSignature(node)) {
    return ts.isClassDeclaration(node.parent) || ts.isInterfaceDeclaration(node.parent) ? node.name : undefined;
  }
  if (ts.isPropertyDeclaration(node) || (ts.isVariableDeclaration(node) && ts.isSourceFile(node.parent.parent.parent))) {
    return node.initializer && ts.isFunctionLike(node.initializer) ? node.name : undefined;
  }
  return undefined;
}

/** Overload signatures have one symbol, and so one number. @type {Map<ts.Symbol | ts.Node, number>} */
const numbers = new Map();
const definitions = [];
for (const node of nodes) {
  const name = definedName(node);
  const ownClass = ts.isConstructorDeclaration(node) ? numbers.get(node.parent) : undefined;
  if (ownClass !== undefined) {
    definitions.push(fact(node, "constructor", ownClass));
  } else if (name && ts.isMemberName(name)) {
    const symbol = checker.getSymbolAtLocation(name) ?? node;
    const number = numbers.get(symbol) ?? numbers.size;
    numbers.set(symbol, number).set(node, number);
    definitions.push(fact(name, name.text, number));
  }
}

/**
 * A call of a parameter is to no function of the project, whatever is passed for it.
 * @param {ts.Declaration} declaration
 */
function isOutside(declaration) {
  const isParameter = ts.isParameter(declaration) && !ts.isParameterPropertyDeclaration(declaration, declaration.parent);
  return isParameter || program.isSourceFileDefaultLibrary(declaration.getSourceFile());
}

/** @param {ts.Node} name */
function targetOf(name) {
  const symbol = checker.getSymbolAtLocation(name);
  const original = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const declarations = original?.declarations ?? [];
  if (declarations.length > 0 && declarations.every(isOutside)) return IN_LIBRARY;
  const targets = [...new Set(declarations.flatMap((declaration) => numbers.get(declaration) ?? []))];
  return targets.length === 1 ? targets[0] : UNKNOWN;
}

const calls = nodes.flatMap((node) => {
  if (!ts.isCallOrNewExpression(node)) return [];
  const name = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression;
  return ts.isMemberName(name) ? [fact(name, name.text, targetOf(name))] : [];
});
process.stdout.write(JSON.stringify({ definitions, calls }));
