# Makes lowdown's man pages read well in a terminal of 80 columns. Names are neither hyphenated nor spread out, and each
# table's columns get the widths that their text needs, where tbl would make them all alike.

BEGIN { line_width = 70 }

# The width of text on the screen: without font changes, escapes, or the later bytes of UTF-8 (run this with LC_ALL=C).
function width_of(text) {
    gsub(/\\f.|\\&|[\200-\277]/, "", text)
    gsub(/\\\(..|\\./, "x", text)
    return length(text)
}

function add_cell(text,    words, count, i) {
    cell[rows, column] = text
    if (width_of(text) > width[column]) width[column] = width_of(text)
    count = split(text, words, " ")
    for (i = 1; i <= count; i++) if (width_of(words[i]) > least[column]) least[column] = width_of(words[i])
}

function total_width(gap,    total, c) {
    for (c = 1; c <= columns; c++) total += width[c] + (c > 1 ? gap : 0)
    return total
}

# Narrows the widest column that can be, until the table fits or no column is wider than its longest word.
function fit_columns(gap,    widest, c) {
    while (total_width(gap) > line_width) {
        widest = 0
        for (c = 1; c <= columns; c++) if (width[c] > least[c] && (!widest || width[c] > width[widest])) widest = c
        if (!widest) return
        width[widest]--
    }
}

function print_table(    gap, format, r, c) {
    gap = 2
    fit_columns(gap)
    if (total_width(gap) > line_width) gap = 1
    for (c = 1; c <= columns; c++)
        format = format " " substr(alignment[c], 1, 1) "Bw(" width[c] "n)" (c < columns ? gap : "")
    # Asking for room keeps a terminal's unseen page break, a blank line, out of the table.
    print ".LP\n.if n .ne " rows * 10 "\n.TS\ntab(|) nowarn;\n" substr(format, 2)
    gsub(/B/, "", format)
    print substr(format, 2) "."
    for (r = 1; r <= rows; r++) {
        for (c = 1; c <= columns; c++)
            printf "T{\n%s\nT}%s", (cell[r, c] == "" ? "\\&" : cell[r, c]), (c < columns ? "|" : "\n")
        if (r == 1) print "_"
    }
    print ".TE"
}

# A table is its options, the formats of its head and body, and then cells between T{ and T}.
/^\.TS$/ {
    getline; getline; getline
    columns = split($0, alignment, " ")
    rows = 0
    split("", cell); split("", width); split("", least)
    while ((getline) > 0 && $0 != ".TE") {
        if ($0 == "T{") { rows++; column = 1 }
        else if ($0 == "T}|T{") column++
        else if ($0 != "T}") add_cell($0)
    }
    print_table()
    next
}

# The first line asks man for tbl. The man macros turn hyphenation on again from HY, and adjustment from AD.
NR == 1 { print "'\\\" t " substr($0, 5); next }
/^\.TH / { print; print ".nr HY 0\n.ds AD l\n.nh\n.ad l"; next }
{ print }
