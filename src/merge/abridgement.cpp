#include "merge/abridgement.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "merge/relevance.hpp"
#include "reflect/tables.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff {
namespace {

std::string_view first_line_of(std::string_view text) {
    return text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
}

/// The id in a line that is an object's header.
std::string_view id_in_header(std::string_view line) {
    const std::string_view rest = line.substr(line.find('&') + 1);
    return rest.substr(0, rest.find_first_of(" \t\r\n"));
}

/// A table that serves the whole file may have uses in any object.
bool has_table_of_file(const Document& file, const Reflector& reflector) {
    return std::ranges::any_of(find_tables(reflector.unfiltered_root(file.root())),
                               [](const Table& table) { return table.scope_path.empty(); });
}

}  // namespace

struct Abridgement::Omissions {
    struct Run {
        std::string_view text;
        mutable std::optional<std::size_t> lines{};
    };

    Omissions(ObjectStreams all, const Triple& roots) : streams(std::move(all)), relevant(find_relevant_objects(streams, roots)) {
        const auto count = static_cast<Index>(relevant.of_base.size());
        for (Index i = 0; i < count; ++i) {
            if (relevant.of_base[i] == Relevance::whole) continue;
            Index last = i;
            while (relevant.of_base[last] == Relevance::none && goes_on_after(last)) ++last;
            const std::string_view text = streams.text_of(Side::base, last);
            const std::string_view stub = first_line_of(text);
            const Node& object = streams.objects(Side::base)[last];
            if (object.content().data() < stub.data() + stub.size() || contains(stub, '#')) {
                // Its header's line holds more than the header.
                relevant.of_base[last] = Relevance::whole;
                --i;
                continue;
            }
            relevant.of_base[last] = Relevance::id;
            runs.emplace(stub, Run{{streams.text_of(Side::base, i).data(), text.data() + text.size()}});
            i = last;
        }
    }

    /// Whether the next object can be left out too, and is the next in every file. The last of the base never can.
    [[nodiscard]] bool goes_on_after(Index base) const {
        const auto follows = [&](Side side) { return streams.heir(side, base + 1) == streams.heir(side, base) + 1; };
        return relevant.of_base[base + 1] != Relevance::whole && std::ranges::all_of(ours_and_theirs, follows);
    }

    [[nodiscard]] std::string abridged(Side side) const {
        std::string text(streams.head_of(side));
        for (Index j = 0; j < streams.objects(side).size(); ++j) {
            const Index base = streams.source(side, j);
            const Relevance relevance = base == no_index ? Relevance::whole : relevant.of_base[base];
            if (relevance == Relevance::whole) text += streams.text_of(side, j);
            if (relevance == Relevance::id) text += first_line_of(streams.text_of(side, j));
        }
        return text;
    }

    [[nodiscard]] const Run* run_for(std::string_view line) const {
        const auto found = line.starts_with(marker()) ? runs.find(line) : runs.end();
        return found == runs.end() ? nullptr : &found->second;
    }

    [[nodiscard]] std::size_t lines_for(std::string_view line) const {
        const Run* run = run_for(line);
        if (run && !run->lines) run->lines = static_cast<std::size_t>(std::ranges::count(run->text, '\n'));
        return run ? *run->lines : 1;
    }

    /// Whether the merge gave an object the id of one that it did not see.
    [[nodiscard]] bool takes_hidden_id(std::string_view line) const {
        const Index base = line.starts_with(marker()) ? streams.find_in_base(id_in_header(line)) : no_index;
        return base != no_index && relevant.of_base[base] == Relevance::none;
    }

    [[nodiscard]] std::string_view marker() const { return streams.objects(Side::base)[0].dialect().document_marker; }

    ObjectStreams streams;
    RelevantObjects relevant;
    std::unordered_map<std::string_view, Run> runs;  ///< By the line of their stub.
};

std::optional<Abridgement> Abridgement::of(const MergeInputs& files, const Reflector& reflector) {
    constexpr std::size_t fewest_objects = 64;
    const auto is_like_base = [&](Side side) { return files[side].dialect().id == files.base.dialect().id; };
    if (files.base.root().form() != Form::stream || files.base.root().size() < fewest_objects ||
        !std::ranges::all_of(ours_and_theirs, is_like_base) ||
        !allows_abridging(reflector, reflector.unfiltered_root(files.base.root())))
        return std::nullopt;
    std::optional<ObjectStreams> streams = ObjectStreams::of(files);
    if (!streams) return std::nullopt;
    const auto omissions = std::make_shared<const Omissions>(std::move(*streams), roots_of(files, reflector));
    const RelevantObjects& relevant = omissions->relevant;
    const auto whole = static_cast<std::size_t>(std::ranges::count(relevant.of_base, Relevance::whole));
    if (2 * whole > relevant.of_base.size() || (relevant.moves_objects.ours && relevant.moves_objects.theirs))
        return std::nullopt;

    const auto abridge = [&](Side side) {
        const Source source = files[side].source().with_text(omissions->abridged(side));
        return Document::parse(source.abridged([omissions](std::string_view line) { return omissions->lines_for(line); }),
                               files[side].syntax(), Folding::always);
    };
    MergeInputs inputs{abridge(Side::base), abridge(Side::ours), abridge(Side::theirs)};
    if (std::ranges::any_of(all_files, [&](Side side) { return has_table_of_file(inputs[side], reflector); }))
        return std::nullopt;
    for (const Side side : ours_and_theirs) files[side].source().set_aside({0, files[side].source().text().size()});
    return Abridgement(std::move(inputs), omissions);
}

std::optional<MergeResult> Abridgement::expand(MergeResult abridged) const {
    // To settle a conflict takes back some of a side's moves, which may close a cycle with the others.
    const Three<bool>& moves_objects = omissions_->relevant.moves_objects;
    if (abridged.had_conflicts && (moves_objects.ours || moves_objects.theirs)) return std::nullopt;

    std::vector<std::string_view> pieces;
    std::unordered_map<const Omissions::Run*, std::size_t> uses;
    std::size_t size = 0;
    for (std::string_view rest = abridged.bytes; !rest.empty();) {
        const std::string_view line = first_line_of(rest);
        rest.remove_prefix(line.size());
        const Omissions::Run* run = omissions_->run_for(line);
        if (omissions_->takes_hidden_id(line) || (run && ++uses[run] > 1 && !abridged.had_conflicts)) return std::nullopt;
        size += pieces.emplace_back(run ? run->text : line).size();
    }
    if (uses.size() != omissions_->runs.size()) return std::nullopt;
    std::string whole;
    whole.reserve(size);
    for (const std::string_view piece : pieces) whole += piece;
    abridged.bytes = std::move(whole);
    return abridged;
}

}  // namespace reflectdiff
