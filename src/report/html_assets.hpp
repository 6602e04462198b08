#pragma once

#include <string_view>

/// The fixed parts of the page that html.cpp writes. None of them ever holds a user's text.
namespace reflectdiff::html {

// The two value columns have fixed widths, so that they line up however deep a row is nested.
inline constexpr std::string_view style = R"css(
:root { color-scheme: light dark; --ink: #1d2330; --faint: #5d6675; --rule: #dde1e8; --paper: #fff; --card: #f3f5f8;
        --name: #0b62a4; --old: #fdeceb; --new: #e4f7ea; --old-mark: #f9bdb8; --new-mark: #a4e6b8 }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4e8ef; --faint: #9aa4b4; --rule: #2d333e; --paper: #15181e; --card: #1e232c; --name: #7cc0f7;
          --old: #3a2023; --new: #17301f; --old-mark: #7d3236; --new-mark: #25683a }
}
* { box-sizing: border-box } [hidden] { display: none !important }
body { font: 14px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); margin: 0 1.5rem 3rem }
h1 { font-size: 1.25rem; margin: 1.2rem 0 0; overflow-wrap: anywhere } header p { margin: .2rem 0; color: var(--faint) }
nav { position: sticky; top: 0; z-index: 1; background: var(--paper); padding-top: .6rem }
.tools { display: flex; flex-wrap: wrap; gap: .5rem; align-items: center; margin-bottom: .6rem }
input, select, button { font: inherit; color: inherit; background: var(--card); border: 1px solid var(--rule);
                        border-radius: 6px; padding: .3rem .7rem }
input { flex: 0 1 26rem } button, summary { cursor: pointer } output, small { color: var(--faint) }
.row, .columns { display: grid; grid-template-columns: minmax(0, 1fr) 31vw 31vw; border-bottom: 1px solid var(--rule) }
.columns { font-weight: 600; border-bottom-width: 2px }
.row > *, .columns > *, summary { padding: .15rem .5rem; overflow-wrap: anywhere }
main { font: 13px/1.55 ui-monospace, "DejaVu Sans Mono", monospace }
details > details, details > .row { margin-left: 1.1rem }
.row { content-visibility: auto; contain-intrinsic-size: auto 26px }
summary { background: var(--card); border-bottom: 1px solid var(--rule) } summary small { margin-left: .8rem }
.row:hover > :first-child, summary:hover { background: var(--rule) }
.row > :first-child::before { content: "~"; display: inline-block; width: 1.1rem; color: var(--faint) }
.inserted > :first-child::before { content: "+" } .deleted > :first-child::before { content: "\2212" }
.moved > :first-child::before { content: "\2195" } .derived { opacity: .65 }
code { word-break: break-all } cite { font-style: normal; font-weight: 600; color: var(--name) }
del, ins { text-decoration: none; white-space: pre-wrap; max-height: 22em; overflow-y: auto }
del:not(:empty) { background: var(--old) } ins:not(:empty) { background: var(--new) }
.moved del, .moved ins { background: none; color: var(--faint) }
mark { color: inherit; border-radius: 2px } del mark { background: var(--old-mark) }
ins mark { background: var(--new-mark) }
)css";

inline constexpr std::string_view tools = R"html(<nav><div class="tools">
<input id="search" type="search" placeholder="Search paths, names and values  ( / )" aria-label="Search">
<select id="kind" aria-label="Kind of change"><option value="">All changes</option><option>modified</option>
<option>inserted</option><option>deleted</option><option>moved</option><option>derived</option></select>
<button id="expand">Expand all</button><button id="collapse">Collapse all</button><output id="found"></output></div>
<div class="columns"><span>Path</span><span>Old</span><span>New</span></div></nav>
)html";

// A search opens the way to its first matches only: what stays folded costs the browser no layout.
inline constexpr std::string_view script = R"js(
"use strict";
const [search, kind, found] = ["search", "kind", "found"].map(id => document.getElementById(id));
const groups = [...document.querySelectorAll("details")];
const openAtFirst = groups.map(group => group.open);
const mostOpened = 300;
let tree;

// A row is found by its whole path, the names on the way to it, and its values.
function index(element, path, names) {
  const isRow = element.classList.contains("row");
  const head = element.matches("main, .run") ? null : element.firstElementChild;
  path += head?.querySelector("code").textContent ?? "";
  names += " " + (head?.querySelector("cite")?.textContent ?? "");
  if (isRow) {
    const [, before, after] = element.children;
    return {element, text: `${path} ${names} ${before.textContent} ${after.textContent}`.toLowerCase()};
  }
  const children = [...element.children].filter(child => child.localName !== "summary");
  return {element, children: children.map(child => index(child, path, names))};
}

function filter() {
  tree ??= index(document.querySelector("main"), "", "");
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const wanted = kind.value;
  let matches = 0, rows = 0;
  (function visit({element, text, children}) {
    const before = matches;
    if (children) {
      children.forEach(visit);
      element.open = matches > before && before < mostOpened;
    } else {
      rows++;
      if (words.every(word => text.includes(word)) && (!wanted || element.classList.contains(wanted))) matches++;
    }
    element.hidden = matches === before;
  })(tree);
  const isFiltered = words.length > 0 || wanted;
  if (!isFiltered) groups.forEach((group, i) => group.open = openAtFirst[i]);
  found.value = isFiltered ? `${matches.toLocaleString("en")} of ${rows.toLocaleString("en")} match` : "";
}

search.oninput = kind.onchange = filter;
document.getElementById("expand").onclick = () => groups.forEach(group => group.open = true);
document.getElementById("collapse").onclick = () => groups.forEach(group => group.open = false);
document.onkeydown = event => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.focus();
};
)js";

}  // namespace reflectdiff::html
