// For each line on stdin, prints the type errors of a folder as a JSON array.
// Usage: node type-errors.js ROOT
import path from "node:path";
import process from "node:process";
import readline from "node:readline";
import ts from "typescript";

const root = path.resolve(process.argv[2]);
const paths = ts.sys.readDirectory(root, [".ts", ".tsx"], ["node_modules"]);
/** @type {ts.CompilerOptions} */
const options = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  allowImportingTsExtensions: true,
  types: [],
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
};

// A file whose text has not changed is parsed once.
/** @type {Map<string, ts.SourceFile>} */
const parsed = new Map();
const host = ts.createCompilerHost(options);
/**
 * @param {string} name
 * @param {ts.ScriptTarget | ts.CreateSourceFileOptions} version
 */
host.getSourceFile = (name, version) => {
  const text = ts.sys.readFile(name);
  if (text === undefined) return undefined;
  if (parsed.get(name)?.text !== text) parsed.set(name, ts.createSourceFile(name, text, version));
  return parsed.get(name);
};

/** @param {ts.Diagnostic} problem */
function describe({ file, start, code, messageText }) {
  const line = file ? file.getLineAndCharacterOfPosition(start ?? 0).line + 1 : 0;
  const message = ts.flattenDiagnosticMessageText(messageText, "\n").split("\n")[0];
  return `${path.relative(root, file?.fileName ?? root)}:${line}:TS${code} ${message}`;
}

/** @type {ts.Program | undefined} */
let program;
readline.createInterface({ input: process.stdin }).on("line", () => {
  program = ts.createProgram(paths, options, host, program);
  const problems = [...program.getSyntacticDiagnostics(), ...program.getSemanticDiagnostics()];
  process.stdout.write(JSON.stringify(problems.map(describe)) + "\n");
});
