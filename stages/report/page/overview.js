// The first view: what the repository is, where to start reading, and how far to trust the graph.

import { data } from "./data.js";
import { address, count, html, link, number } from "./dom.js";
import { moduleLink, moduleMap } from "./modules.js";
import { card, heading, list, mentionLink, omissions, quiet, tag } from "./parts.js";

/** @import { Mention, Summary } from "./sections.js" */

/** @returns {Promise<import("./parts.js").View>} */
export async function overviewView() {
  const { summary, starts, types, mostCalled, modules } = data.overview;
  const dated = !summary.runAt.startsWith("1970");
  return {
    title: "Overview",
    tab: "",
    content: [
      heading(summary.name, summary.description, html("p", "facts", languages(), summary.frameworks?.map((name) => tag(name)),
        dated && html("span", "quiet", `as of ${summary.runAt.slice(0, 10)}`))),
      figures(summary.counts),
      summary.counts.sourceFiles === 0 && card("No source files", "The scan found nothing in a language that Strata reads."),
      modules.length > 0 && structure(),
      html("div", "columns",
        highlights("Start reading here", "Ways in that together reach the most code.", starts, (n) => `reaches ${number(n)}`),
        highlights("Core types", "The data that the most functions handle.", types, (n) => count(n, "function"), "type"),
        highlights("Most called", "What production code leans on.", mostCalled, (n) => count(n, "call"))),
      resolution(summary),
      checks(summary),
      problems(summary),
      omissions(),
    ],
  };
}

/** The map, and beside it what the largest modules are for. */
function structure() {
  const { modules } = data.overview;
  const largest = modules.filter(({ test }) => !test).sort((a, b) => b.symbols - a.symbols).slice(0, 9);
  return card("How it is built", "Each module depends on those below it.", html("div", "built", moduleMap(16),
    html("div", {}, html("ul", "rows", largest.map(({ name, responsibility }) => html("li", {}, moduleLink(name), html("small", {}, responsibility)))),
      largest.length < modules.length && link(address("modules"), `All ${number(modules.length)} modules →`))));
}

function languages() {
  const all = Object.entries(data.overview.languages).sort((a, b) => b[1] - a[1]);
  return all.map(([name, files]) => tag(all.length > 1 ? `${name} ${number(files)}` : name, "accent"));
}

/** @param {Summary["counts"]} counts */
function figures(counts) {
  const figure = (/** @type {number} */ value, /** @type {string} */ noun, /** @type {string} */ href, tone = "") =>
    html(href ? "a" : "div", { href: href || false, class: `figure ${tone}` }, html("b", {}, value), value === 1 ? noun : noun + "s");
  return html("div", "figures",
    figure(counts.sourceFiles, "source file", address("folder", ".")),
    figure(counts.symbols, "symbol", ""),
    figure(counts.edges, "call", ""),
    figure(counts.modules, "module", address("modules")),
    figure(counts.cycles, "module cycle", address("cycles"), counts.cycles > 0 ? "bad" : ""),
    figure(counts.coreTypes, "core type", address("types")),
    figure(counts.entryPoints, "entry point", address("entries")),
    figure(counts.deadCode, "dead symbol", address("dead")));
}

/** @param {string} title @param {string} hint @param {Mention[]} mentions @param {(count: number) => string} measure */
function highlights(title, hint, mentions, measure, view = "symbol") {
  return mentions.length > 0 && card(title, hint, html("ul", "highlights", mentions.map((mention) =>
    html("li", {}, mentionLink(mention, view), html("span", "quiet", measure(mention.count)), html("span", "path", mention.path)))));
}

/** @param {Summary} summary */
function resolution(summary) {
  const verdicts = /** @type {const} */ ([["resolved", "lead into the project"], ["external", "into a library"], ["unresolved", "are unresolved"]]);
  const rows = (summary.resolution ?? []).map((row) => {
    const sites = row.resolved + row.external + row.unresolved;
    return sites > 0 && html("div", "verdicts", html("b", {}, row.language), ` ${count(sites, "call site")}`,
      html("div", "bar", verdicts.map(([verdict]) => html("i", { class: verdict, style: `flex-grow:${row[verdict]}` }))),
      html("p", "quiet", verdicts.map(([verdict, words]) => html("span", {}, html("i", verdict), `${((100 * row[verdict]) / sites).toFixed(1)}% ${words}`))));
  });
  return card("How complete the call graph is", "No call is matched by its name alone. One that could not be followed is counted, not guessed.",
    rows.some(Boolean) ? rows : quiet("There are no call sites."));
}

/** @type {Record<string, string>} */
const CHECK_NAMES = {
  totalFiles: "Files scanned",
  symbolsPerFile: "Symbols per file",
  entryPoints: "Entry points",
  callersInLayer1: "Calls whose caller is a known symbol",
  edgesPerSymbol: "Calls per symbol",
  leafHandlers: "Handlers that call nothing",
  lifecycleCoverage: "Share of core types with a lifecycle",
  islands: "Modules with no ties",
};

/** @param {Summary} summary */
function checks(summary) {
  return card("Checks", "A note marks an unusual value, not a failure.", html("ul", "rows checks", summary.checks?.map((check) =>
    html("li", { title: `Expected: ${check.expected}` }, tag(check.status, check.status === "pass" ? "good" : "warn"), CHECK_NAMES[check.name] ?? check.name,
      html("b", {}, check.value), check.note && html("small", "quiet", `Expected ${check.expected}: ${check.note}.`)))));
}

/** @param {Summary} summary */
function problems({ warnings, hidden }) {
  return [
    !!warnings?.length && card("Warnings", "Files that were read only in part, or not at all.",
      list(warnings, ({ path, message }) => html("li", {}, html("code", {}, path), html("span", "quiet", message)), 6)),
    !!hidden?.length && card("Sources that were not scanned", "A default ignore pattern covers these tracked files.",
      list(hidden, ({ pattern, files, example }) => html("li", {}, html("code", {}, pattern), `${count(files, "file")}, such as`, html("code", {}, example)), 6)),
  ];
}
