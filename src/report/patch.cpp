#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/lines.hpp"
#include "report/reports.hpp"

namespace reflectdiff {
namespace {

std::string summary_of_splice(const Splice& splice) {
    std::size_t old_length = 0;
    std::size_t new_length = 0;
    for (const SplicePart& part : splice.parts) {
        old_length += part.length;
        new_length += length_in(splice.of, part.after);
    }
    return fmt::format("{} replaced by {}, in {}",
                       count_of(old_length, splice.of == Splice::Of::numbers ? "number" : "byte"),
                       with_commas(new_length), count_of(splice.parts.size(), "place"));
}

class PatchReport {
public:
    explicit PatchReport(bool everything) : everything_(everything) {}

    std::vector<OutlineEntry> lines;
    Tally tally;

    void add(const ValueEdit& edit) {
        if (edit.replacement) {
            ++tally.modified;
            lines.push_back({.mark = Mark::modified,
                             .path = path_,
                             .phrases = contrast_values(value_of(edit.replacement->before),
                                                        value_of(edit.replacement->after), everything_)});
        }
        if (edit.splice) add_line(Mark::modified, tally.modified, {Ink::plain, summary_of_splice(*edit.splice)});
        const std::optional<IndexShift> shift = shift_of(edit);
        for (const EntryEdit& entry : edit.entries) {
            path_.push_back(step_of(entry, shift));
            if (entry.before.stored)
                add_line(Mark::deleted, tally.removed,
                         lone_value(value_of(entry.before.stored->value), Ink::red, everything_));
            if (entry.after.stored)
                add_line(Mark::inserted, tally.inserted,
                         lone_value(value_of(entry.after.stored->value), Ink::green, everything_));
            if (entry.moves) {
                const std::string place = shift                ? fmt::format("to {}", entry.after.index)
                                          : entry.after.behind ? "behind " + to_string({*entry.after.behind})
                                                               : "to the front";
                add_line(Mark::moved, tally.moved, {Ink::plain, "moved " + place});
            }
            add(entry.inner);
            path_.pop_back();
        }
        values_.clear();
    }

private:
    void add_line(Mark mark, std::size_t& count, Phrase phrase) {
        ++count;
        lines.push_back({.mark = mark, .path = path_, .phrases = {std::move(phrase)}});
    }

    Node value_of(const StoredValue& literal) {
        if (literal.kind == StoredValue::Kind::withheld)
            return Node::scalar(Syntax::json, Shape::null, Form::plain, "(withheld)", {});
        return literal.value_in(values_.emplace_back(literal.parse()));
    }

    bool everything_;
    Path path_;
    std::vector<Document> values_;
};

}  // namespace

std::string patch_report(const PatchScript& script, Palette palette, bool everything) {
    PatchReport report(everything);
    std::string out;
    for (const Stage& stage : script.stages) {
        if (const auto* edits = std::get_if<EditStage>(&stage.work)) {
            report.add(edits->root);
            out += print_lines(std::exchange(report.lines, {}), palette);
            continue;
        }
        for (const RenumberedSpace& space : std::get<Renumbering>(stage.work).spaces) {
            std::uint64_t count = space.ids.names().size();
            for (const IdMap::Run& run : space.ids.runs()) count += run.count;
            out += palette(Ink::cyan, fmt::format("renumbers {} of the {}", count_of(count, "id"), space.name)) + '\n';
        }
    }
    const std::string exact =
        script.exact ? "exact: on the file that it was made from, it changes comments and layout too\n" : "";
    if (out.empty()) return script.exact ? "no changes of values\n" + exact : "no changes\n";
    return out + '\n' + palette(Ink::bold, summary_of(report.tally)) +
           (script.is_one_way() ? " (one-way: it cannot be reversed)\n" : "\n") + exact;
}

}  // namespace reflectdiff
