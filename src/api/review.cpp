#include "reflectdiff/review.hpp"

#include <fmt/format.h>

#include "api/internals.hpp"
#include "base/text.hpp"
#include "report/page/page.hpp"
#include "report/review/markdown.hpp"
#include "report/review/passages.hpp"
#include "schema/settings.hpp"
#include "schema/validate.hpp"

namespace reflectdiff {

struct FileReport::State {
    Format format;
    FilePart part;
};

namespace {

void require_report_format(Format format) {
    if (is_patch_format(format))
        throw Error(fmt::format("{} is a patch format, and a patch is for one pair of files", name_of(format)));
}

FilePart part_for_whole_file(const Snapshot& snapshot, const Options& options, Mark mark, Format format,
                             const WriteOptions& write_options) {
    require_report_format(format);
    const Document& document = Internals::of(snapshot);
    const std::shared_ptr<const Reflector> reflector = make_reflector({options}, {&document, 1});
    enforce(document, *reflector);
    FilePart part{.schema = reflector->name};
    if (format == Format::html) add_page_body(part, document, *reflector, mark);
    if (format == Format::markdown) add_passages(part, document, *reflector, mark, write_options.all);
    if (format == Format::text) {
        part.body = mark == Mark::inserted ? added_file_report(snapshot, options, write_options)
                                           : deleted_file_report(snapshot, options, write_options);
    }
    return part;
}

}  // namespace

FileReport::FileReport(State state) : state_(std::make_shared<const State>(std::move(state))) {}

FileReport FileReport::of(const Diff& changes, Format format, const WriteOptions& write_options) {
    require_report_format(format);
    FilePart part;
    Internals::with_comparison(changes, format, write_options, [&](const Comparison& comparison) {
        part.schema = comparison.reflector->name;
        if (format == Format::html) add_page_body(part, comparison);
        if (format == Format::markdown) add_passages(part, comparison, write_options.all);
    });
    if (format != Format::html && format != Format::markdown) part.body = changes.write(format, write_options);
    return FileReport({format, std::move(part)});
}

FileReport FileReport::of_added(const Snapshot& snapshot, const Options& options, Format format,
                                const WriteOptions& write_options) {
    return FileReport({format, part_for_whole_file(snapshot, options, Mark::inserted, format, write_options)});
}

FileReport FileReport::of_deleted(const Snapshot& snapshot, const Options& options, Format format,
                                  const WriteOptions& write_options) {
    return FileReport({format, part_for_whole_file(snapshot, options, Mark::deleted, format, write_options)});
}

const std::string& FileReport::schema() const {
    return state_->part.schema;
}

const FileReport::State& Internals::of(const FileReport& report) {
    return *report.state_;
}

std::string Review::write(Format format, const WriteOptions& options) const {
    require_report_format(format);
    Sections sections{old_name, new_name,
                      summary.empty() ? count_of(files.size(), "file differs", "files differ") : summary};
    for (const ReviewedFile& file : files) {
        const auto* const report = file.report ? &Internals::of(*file.report) : nullptr;
        if (report && report->format != format) {
            throw Error(fmt::format("the report of '{}' was made as {}, not as {}", file.name, name_of(report->format),
                                    name_of(format)));
        }
        sections.files.push_back({file, report ? &report->part : nullptr});
    }
    if (format == Format::html) return html_review(sections);
    if (format == Format::markdown) return markdown_review(sections);
    return format == Format::json ? json_review(sections) : text_review(sections, format, Palette{options.color});
}

}  // namespace reflectdiff
