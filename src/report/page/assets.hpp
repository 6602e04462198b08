#pragma once

#include <string_view>

/// The fixed parts of the page. None of them ever holds a user's text.
namespace reflectdiff::html {

// The two value columns have fixed widths, so that they line up however deep a row is nested.
inline constexpr std::string_view style = R"css(
:root { color-scheme: light dark; --ink: #1d2330; --faint: #5d6675; --rule: #dde1e8; --paper: #fff; --card: #f3f5f8;
        --name: #0b62a4; --old: #fdeceb; --new: #e4f7ea; --old-mark: #f9bdb8; --new-mark: #a4e6b8;
        --red: #c4262e; --green: #17803d }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4e8ef; --faint: #9aa4b4; --rule: #2d333e; --paper: #15181e; --card: #1e232c; --name: #7cc0f7;
          --old: #3a2023; --new: #17301f; --old-mark: #7d3236; --new-mark: #25683a; --red: #ff8580; --green: #5fd587 }
}
* { box-sizing: border-box } [hidden] { display: none !important }
body { font: 14px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); margin: 0 1.5rem 3rem }
h1 { font-size: 1.25rem; margin: 1.2rem 0 0; overflow-wrap: anywhere } header p { margin: .2rem 0; color: var(--faint) }
a { color: var(--name) } q { quotes: none }
#files { margin: .5rem 0; max-height: 15rem; overflow-y: auto }
#files td { padding: 0 1.5rem 0 0; overflow-wrap: anywhere }
#files td + td { color: var(--faint) } #files .error td { color: var(--red) }
nav { position: sticky; top: 0; z-index: 1; background: var(--paper); padding-top: .6rem }
.tools { display: flex; flex-wrap: wrap; gap: .5rem; align-items: center; margin-bottom: .6rem }
input, select, button { font: inherit; color: inherit; background: var(--card); border: 1px solid var(--rule);
                        border-radius: 6px; padding: .3rem .7rem }
input { flex: 0 1 26rem } button, summary { cursor: pointer } output, small { color: var(--faint) }

.row, .columns { display: grid; grid-template-columns: minmax(0, 1fr) 29vw 29vw; border-bottom: 1px solid var(--rule) }
.columns { font-weight: 600; border-bottom-width: 2px }
.row > *, .columns > *, summary { padding: .15rem .5rem; overflow-wrap: anywhere }
.row > p { grid-column: span 2; margin: 0 }
main { font: 13px/1.55 ui-monospace, "DejaVu Sans Mono", monospace } code, samp { font: inherit }
details > details, details > .row { margin-left: 1.1rem } .file > details, .file > .row { margin-left: 0 }
.row { content-visibility: auto; contain-intrinsic-size: auto 26px }
summary { background: var(--card); border-bottom: 1px solid var(--rule) } .count { margin-left: .8rem }
.file { margin-top: 1rem; scroll-margin-top: 6rem }
.file > summary { font: 14px/1.8 system-ui, sans-serif; background: var(--rule) }
.file > summary cite { color: inherit }
.row:hover > :first-child, summary:hover { background: var(--rule) }
.row > :first-child::before, .group > summary::before { display: inline-block; width: 1.1rem; color: var(--faint) }
.row.plain > :first-child::before { content: "" } .modified > :first-child::before { content: "~" }
.inserted > :first-child::before { content: "+"; color: var(--green) }
.moved > :first-child::before { content: "\2195" }
.deleted > :first-child::before { content: "\2212"; color: var(--red) }
.group.inserted > summary { background: var(--new) } .group.deleted > summary { background: var(--old) }
.derived > summary, .whole > summary { background: none; color: var(--faint) } .derived .row { opacity: .7 }
code { word-break: break-all } cite { font-style: normal; font-weight: 600; color: var(--name) }
cite.part { color: inherit } cite ~ code { font-size: 11px; color: var(--faint); margin-left: .4rem }
body:not(.paths) .row cite ~ code { display: none }
del, ins { text-decoration: none; white-space: pre-wrap; max-height: 22em; overflow-y: auto }
del:not(:empty) { background: var(--old) } ins:not(:empty) { background: var(--new) }
mark { color: inherit; border-radius: 2px } del mark { background: var(--old-mark) }
ins mark { background: var(--new-mark) }

.pictures > summary { background: none }
.pictures > div { display: flex; flex-wrap: wrap; gap: .6rem 2rem; margin: .6rem 0 }
figure { margin: 0; max-width: 100%; font: 13px/1.5 system-ui, sans-serif }
svg { display: block; max-width: 100%; background: var(--card); overflow: visible }
.sides { display: flex; gap: .8rem } .sides > div { min-width: 0 }
.grid svg { shape-rendering: crispEdges } .pale { opacity: .3 } .cell { fill: transparent }
.changed { fill: none; stroke: var(--ink); stroke-width: 2; stroke-linecap: square; vector-effect: non-scaling-stroke }
.rulers path { stroke: var(--rule) } .rulers text { fill: var(--faint); font-size: 10px }
.marks path { fill: none; stroke: currentcolor; stroke-width: 2; cursor: pointer } .marks .moved { stroke-width: 1.5 }
.plan .appeared { color: var(--green) } .plan .vanished { color: var(--red) } .plan .moved { color: var(--name) }
.plan figcaption span { margin: 0 .4rem }
.unchanged { stroke: var(--faint); stroke-width: 4; stroke-linecap: round; opacity: .4 }
.labels { font: 11px ui-monospace, "DejaVu Sans Mono", monospace; fill: var(--ink); stroke: var(--card);
           stroke-width: 3;
          paint-order: stroke; pointer-events: none }
)css";

inline constexpr std::string_view tools = R"html(<nav><div class="tools">
<input id="search" type="search" placeholder="Search paths, names and values  ( / )" aria-label="Search">
<select id="kind" aria-label="Kind of change"><option value="">All changes</option><option>modified</option>
<option>inserted</option><option>deleted</option><option>moved</option><option>derived</option></select>
<button id="expand">Expand all</button><button id="collapse">Collapse all</button>
<label><input id="paths" type="checkbox"> All paths</label><output id="found"></output></div>
<div class="columns"><span>Path</span><span>Old</span><span>New</span></div></nav>
)html";

// A search opens the way to its first matches only: what stays folded costs the browser no layout.
inline constexpr std::string_view script = R"js(
"use strict";
const [search, kind, found] = ["search", "kind", "found"].map(id => document.getElementById(id));
const groups = [...document.querySelectorAll("details")];
const openAtFirst = groups.map(group => group.open);
const mostOpened = 300;
const marks = ["modified", "inserted", "deleted", "moved"];
let tree;

// A line is found by its whole path, the names on the way to it, and its values. Each row counts as a change, and so
// does a group that has a mark of its own, such as a new object.
function index(element, path, names, kindAbove) {
  const isRow = element.classList.contains("row");
  const head = element.matches("main, .run, .derived") ? null : element.firstElementChild;
  const code = head?.querySelector("code");
  path = (code?.classList.contains("rooted") ? "" : path) + (code?.textContent ?? "");
  for (const name of head?.querySelectorAll("cite, samp") ?? []) names += " " + (name.title || name.textContent);
  const mark = marks.find(name => element.classList.contains(name));
  const isDerived = kindAbove === "derived" || element.classList.contains("derived");
  const line = {element, kind: isDerived ? "derived" : mark ?? kindAbove};
  if (isRow || mark) {
    const values = isRow ? [...element.children].slice(1) : [...head.querySelectorAll("q")];
    line.text = [path, names, ...values.map(value => value.textContent)].join(" ").toLowerCase();
  }
  if (!isRow) {
    const below = [...element.children].filter(child => child.matches(".row, details:not(.pictures)"));
    line.children = below.map(child => index(child, path, names, line.kind));
  }
  return line;
}

function filter() {
  tree ??= index(document.querySelector("main"), "", "");
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const wanted = kind.value;
  const isFiltered = words.length > 0 || wanted !== "";
  let matches = 0, lines = 0;
  (function visit({element, text, kind, children}) {
    const before = matches;
    if (text !== undefined) {
      lines++;
      if (words.every(word => text.includes(word)) && (!wanted || kind === wanted)) matches++;
    }
    if (children) {
      children.forEach(visit);
      element.open = matches > before && before < mostOpened;
    }
    element.hidden = isFiltered && matches === before;
  })(tree);
  if (!isFiltered) groups.forEach((group, i) => group.open = openAtFirst[i]);
  for (const pictures of document.querySelectorAll(".pictures")) pictures.hidden = isFiltered;
  found.value = isFiltered ? `${matches.toLocaleString("en")} of ${lines.toLocaleString("en")} match` : "";
}

function find(text) {
  search.value = text;
  kind.value = "";
  filter();
}

search.oninput = kind.onchange = filter;
document.getElementById("expand").onclick = () => groups.forEach(group => group.open = true);
document.getElementById("collapse").onclick = () => groups.forEach(group => group.open = false);
document.getElementById("paths").onchange = ({target}) => document.body.classList.toggle("paths", target.checked);
document.onclick = ({target}) => {
  if (target.dataset.title !== undefined) find(target.dataset.title);
  if (!target.matches("#files a")) return;
  if (found.value) find("");
  document.querySelector(target.hash).open = true;
};
document.onkeydown = event => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.focus();
};
)js";

}  // namespace reflectdiff::html
