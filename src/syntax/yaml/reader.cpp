// Turns libyaml's events into nodes whose sources are exact. libyaml's own marks are not: a block collection ends at
// the next token, a block scalar takes in the blank lines below it, and an empty value is marked wherever the parser
// happened to be.
#include "syntax/yaml/reader.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "syntax/builder.hpp"
#include "syntax/extent.hpp"
#include "syntax/foreign.hpp"
#include "syntax/trivia.hpp"
#include "syntax/yaml/dialect.hpp"
#include "syntax/yaml/events.hpp"
#include "syntax/yaml/merge_keys.hpp"
#include "syntax/yaml/rare_forms.hpp"
#include "syntax/yaml/scalars.hpp"

namespace reflectdiff::yaml {
namespace {

constexpr std::string_view core_prefix = "tag:yaml.org,2002:";

std::string_view view_of(const yaml_char_t* text) {
    return text ? reinterpret_cast<const char*>(text) : "";
}

const char* end_of(std::string_view text) {
    return text.data() + text.size();
}

/// How many nodes an event counts for in the alias limit. A long scalar counts for many, since copies of it cost as
/// much.
std::uint64_t weight_of(const yaml_event_t& event) {
    const bool is_node = event.type == YAML_SCALAR_EVENT || event.type == YAML_ALIAS_EVENT ||
                         event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
    constexpr std::size_t characters_per_node = 64;
    return is_node ? 1 + (event.end_mark.index - event.start_mark.index) / characters_per_node : 0;
}

std::uint64_t count_written_nodes(std::string_view body, const Masks& masks) {
    EventStream events(body, masks);
    for (std::uint64_t count = 0;;) {
        const yaml_event_t& event = events.next();
        if (event.type == YAML_STREAM_END_EVENT) return count;
        count += weight_of(event);
    }
}

/// A node's tag and anchor, and where its content starts.
struct Properties {
    Decoration decoration;
    std::string_view core_tag;  ///< `str`, `int`, ... or empty.
    const char* content = nullptr;
    bool uses_directive = false;
    const ObjectHeader* header = nullptr;
};

class YamlReader {
public:
    YamlReader(std::string_view body, Arena& arena, const ReadOptions& options)
        : body_(body),
          arena_(arena),
          options_(options),
          events_(body, options.masks),
          builder_(options_.dialect.id, arena, false) {}

    Node read() {
        while (true) {
            const yaml_event_t& event = events_.next();
            switch (event.type) {
                case YAML_DOCUMENT_START_EVENT:
                    anchors_.clear();
                    document_start_ = events_.position(event.end_mark);
                    break;
                case YAML_SCALAR_EVENT: scalar(event); break;
                case YAML_ALIAS_EVENT: alias(event); break;
                case YAML_SEQUENCE_START_EVENT: {
                    const auto& start = event.data.sequence_start;
                    open(event, Shape::list, start.anchor, start.tag, start.style == YAML_FLOW_SEQUENCE_STYLE);
                    break;
                }
                case YAML_MAPPING_START_EVENT: {
                    const auto& start = event.data.mapping_start;
                    open(event, Shape::map, start.anchor, start.tag, start.style == YAML_FLOW_MAPPING_STYLE);
                    break;
                }
                case YAML_SEQUENCE_END_EVENT:
                case YAML_MAPPING_END_EVENT: close(event); break;
                case YAML_STREAM_END_EVENT:
                    return root_of_documents(options_.dialect.id, body_, builder_.take_top_level(), arena_);
                default: break;
            }
        }
    }

private:
    struct Frame {
        Shape shape;
        Form form;
        Properties properties;
        Extent extent{};
        bool dependent = false;
    };
    struct Anchored {
        Node node;  ///< Absent while the value is still open.
        Extent extent;
    };

    [[nodiscard]] std::size_t offset(const char* at) const { return static_cast<std::size_t>(at - body_.data()); }
    /// A hash sign that is masked as text starts no comment.
    [[nodiscard]] const char* after_trivia(const char* at) const {
        while (true) {
            at = std::find_if_not(at, end_of(body_), is_blank);
            if (at == end_of(body_) || *at != '#' || std::ranges::binary_search(options_.masks.hash_signs, at))
                return at;
            at = body_.data() + line_end(body_, offset(at));
        }
    }
    [[nodiscard]] bool in_flow() const { return !frames_.empty() && frames_.back().form != Form::block; }

    [[nodiscard]] bool is_at_key() const {
        return !frames_.empty() && frames_.back().shape == Shape::map && builder_.siblings().size() % 2 == 0;
    }

    /// The name of an anchor or alias as the file has it. libyaml may have seen a mask, with as many characters.
    [[nodiscard]] std::string_view name_at(const char* at, const yaml_char_t* masked) const {
        return first_characters({at, end_of(body_)}, view_of(masked).size());
    }

    /// The header whose tag starts at `tag`; null if there is none.
    [[nodiscard]] const ObjectHeader* header_at(const char* tag) const {
        const auto start_of = [](const ObjectHeader& header) { return header.handle.data(); };
        const auto found = std::ranges::lower_bound(options_.masks.object_headers, tag, {}, start_of);
        return found != options_.masks.object_headers.end() && start_of(*found) == tag ? &*found : nullptr;
    }

    Properties read_properties(const char* begin, const yaml_char_t* anchor, const yaml_char_t* tag) {
        if (in_flow() && begin[-1] == '?') {
            throw SyntaxFault{begin - 1, "expected a space after '?'", "put a value that starts with '?' in quotes"};
        }
        Properties properties{.decoration = {.anchor_is_text = options_.keeps_aliases}, .content = begin};
        for (int left = (anchor ? 1 : 0) + (tag ? 1 : 0); left > 0; --left) {
            const char* const at = after_trivia(properties.content);
            const char* end = at + 1;
            if (*at == '&') {
                properties.decoration.anchor = name_at(end, anchor);
                end = end_of(properties.decoration.anchor);
                if (*end != '\0' && !is_blank(*end) && !contains(",]}", *end)) {
                    throw SyntaxFault{end, "expected a space after the anchor, " + found_at(end, end_of(body_))};
                }
            } else {
                const bool verbatim = *end == '<';
                while (*end != '\0' && !is_blank(*end) && (verbatim ? end[-1] != '>' : !contains(",[]{}", *end))) ++end;
                read_tag({at, end}, view_of(tag), properties);
            }
            properties.content = end;
        }
        if (const ObjectHeader* header = properties.header; header && header->suffix.data() == properties.content) {
            properties.decoration.tag = arena_.copy(std::string(properties.decoration.tag).append(header->suffix));
            properties.content += header->suffix.size();
        }
        return properties;
    }

    void read_tag(std::string_view written, std::string_view resolved, Properties& properties) {
        properties.header = header_at(written.data());
        if (properties.header) {
            properties.decoration.tag = written;
            properties.decoration.anchor_is_identity = true;
            return;
        }
        properties.uses_directive = written != resolved;
        for (const std::string_view core : {"str", "int", "float", "bool", "null", "map", "seq"}) {
            if (resolved.starts_with(core_prefix) && resolved.substr(core_prefix.size()) == core)
                properties.core_tag = core;
        }
        if (resolved == "!") properties.core_tag = "str";
        if (properties.core_tag.empty())
            properties.decoration.tag = written == resolved ? written : arena_.copy(resolved);
    }

    /// Where an empty value stands: after its colon or dash, or after its key if it has no colon.
    [[nodiscard]] const char* empty_position(const char* marked) const {
        if (frames_.empty()) return document_start_;
        if (frames_.back().shape != Shape::map || builder_.siblings().size() % 2 == 0) return marked;
        const char* const key_end = end_of(builder_.siblings().back().source());
        const char* const next = after_trivia(key_end);
        // With no colon of its own, the value is marked at the next token, which may start with one.
        return *next == ':' && next < marked ? next + 1 : key_end;
    }

    static std::string_view without_lines_below(std::string_view block, std::string_view value) {
        const std::string_view header = block.substr(0, block.find_first_of(" \t\r\n"));
        const bool blank_lines_count = contains(header, '+') || value.ends_with(' ') || value.ends_with(" \n") ||
                                       value.ends_with('\t') || value.ends_with("\t\n");
        if (!blank_lines_count) return block.substr(0, line_end(block, block.find_last_not_of(" \r\n")));
        if (!contains(header, '+')) {
            while (block.ends_with("\n\n") || block.ends_with("\n\r\n"))
                block = block.substr(0, block.rfind('\n', block.size() - 2) + 1);
        }
        return block.ends_with('\n') ? block.substr(0, block.size() - (block.ends_with("\r\n") ? 2 : 1)) : block;
    }

    Resolved resolve(std::string_view value, Form form, const Properties& properties, const char* where) {
        const std::string_view core = properties.core_tag;
        if (core == "str" || (core.empty() && form != Form::plain)) return {Shape::string, value};
        if (core.empty()) return options_.dialect.resolve_plain(value, is_at_key(), arena_);
        Resolved resolved = resolve_plain(value, arena_);
        const Shape wanted = core == "null" ? Shape::null : core == "bool" ? Shape::boolean : Shape::number;
        if (const auto padded = respell_decimal(value); padded && resolved.shape == Shape::string) {
            resolved = {Shape::number, arena_.copy(*padded)};
        }
        if (resolved.shape == wanted && core != "map" && core != "seq") return resolved;
        throw SyntaxFault{where,
                          fmt::format("expected a value that fits !!{}, found '{}'", core, abbreviate(value, 40))};
    }

    void scalar(const yaml_event_t& event) {
        const auto& data = event.data.scalar;
        const Form form = data.style == YAML_PLAIN_SCALAR_STYLE           ? Form::plain
                          : data.style == YAML_SINGLE_QUOTED_SCALAR_STYLE ? Form::single_quoted
                          : data.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE ? Form::double_quoted
                                                                          : Form::block_scalar;
        std::string_view value = events_.scalar_value();
        const bool empty = form == Form::plain && value.empty();
        const bool has_properties = data.anchor || data.tag;
        const char* begin = events_.position(event.start_mark);
        if (empty && !has_properties) begin = empty_position(begin);
        Properties properties =
            empty && !has_properties ? Properties{.content = begin} : read_properties(begin, data.anchor, data.tag);

        std::string_view content(properties.content, properties.content);
        if (!empty)
            content = {has_properties ? after_trivia(properties.content) : begin, events_.position(event.end_mark)};
        if (form == Form::block_scalar) content = without_lines_below(content, value);
        const std::string_view inner = form == Form::plain ? content : content.substr(1, value.size());
        value = inner == value ? inner : arena_.copy(value);

        const Resolved resolved = resolve(value, form, properties, begin);
        Node node = Node::scalar(options_.dialect.id, resolved.shape, form, {begin, end_of(content)}, resolved.text);
        properties.decoration.content = content;
        if (has_properties) node = node.decorated(properties.decoration, arena_);
        builder_.add(node);
        const Extent extent{.nodes = weight_of(event)};
        if (data.anchor) anchors_[properties.decoration.anchor] = {node, extent};
        account(extent, properties.uses_directive);
    }

    void alias(const yaml_event_t& event) {
        const char* const sign = events_.position(event.start_mark);
        const std::string_view source(sign, end_of(name_at(sign + 1, event.data.alias.anchor)));
        if (options_.keeps_aliases) {
            const Node text = Node::scalar(options_.dialect.id, Shape::string, Form::plain, source, source);
            builder_.add(text.decorated({.tag = Decoration::alias_tag, .content = source}, arena_));
            return account({.nodes = 1}, false);
        }
        const auto found = anchors_.find(source.substr(1));
        if (found == anchors_.end()) {
            throw SyntaxFault{source.data(),
                              fmt::format("expected an anchor '&{}' before this alias", source.substr(1))};
        }
        const auto& [target, extent] = found->second;
        if (target.shape() == Shape::absent) throw SyntaxFault{source.data(), "this alias stands inside its own value"};
        if (builder_.depth() + extent.height > limits::nesting) throw too_deep(source.data());
        builder_.add(alias_of(target, source, arena_));
        account(extent, true);
        expanded_ += extent.nodes - 1;
        check_expansion(source.data());
    }

    /// Counts the file's nodes in a pass of its own, since by the end of this one `<<` would have made its copies.
    void check_expansion(const char* alias) {
        if (expanded_ <= limits::alias_nodes) return;
        if (!written_) written_ = count_written_nodes(body_, options_.masks);
        if (expanded_ <= limits::alias_factor * *written_) return;
        throw SyntaxFault{alias, fmt::format("the alias expansion limit is reached: aliases may not expand a file more "
                                             "than {}-fold and past {} nodes",
                                             limits::alias_factor, with_commas(limits::alias_nodes))};
    }

    void open(const yaml_event_t& event, Shape shape, const yaml_char_t* anchor, const yaml_char_t* tag, bool flow) {
        const char* const begin = events_.position(event.start_mark);
        Properties properties = read_properties(begin, anchor, tag);
        properties.content = after_trivia(properties.content);
        // A pair with no braces starts with an event that is empty, or that covers its `?`.
        const bool has_bracket = event.end_mark.index > event.start_mark.index && *properties.content != '?';
        builder_.open(begin);
        frames_.push_back({shape,
                           !flow         ? Form::block
                           : has_bracket ? Form::bracketed
                                         : Form::bare_pair,
                           properties,
                           {.nodes = weight_of(event)}});
        if (anchor) anchors_[properties.decoration.anchor] = {};
    }

    void close(const yaml_event_t& event) {
        Frame frame = frames_.back();
        frames_.pop_back();
        Decoration& decoration = frame.properties.decoration;
        const char* const content = frame.properties.content;
        const char* const end = frame.form == Form::bracketed ? events_.position(event.end_mark)
                                                              : end_of(builder_.siblings().back().source());
        decoration.content = {content, end};

        Node& node = builder_.close(frame.shape, frame.form, end);
        refuse_template_tag(node);
        if (frame.form == Form::block)
            node.set_column(static_cast<std::uint32_t>(offset(content) - line_start(body_, offset(content))));
        if (frame.shape == Shape::map && !options_.keeps_aliases) node = resolve_merge_keys(node, decoration, arena_);
        if (content != node.source().data() || !decoration.written.empty()) node = node.decorated(decoration, arena_);
        frame.dependent |= frame.properties.uses_directive || !decoration.written.empty();
        if (frame.dependent) node.mark_dependent();
        ++frame.extent.height;
        if (!decoration.anchor.empty()) {
            // An anchor of the same name inside the value came later, and so stays in force.
            if (Anchored& anchored = anchors_[decoration.anchor]; anchored.node.shape() == Shape::absent)
                anchored = {node, frame.extent};
        }
        account(frame.extent, frame.dependent);
    }

    /// `{{ name }}` is valid YAML, a map whose key is a map, but nobody means that by it.
    void refuse_template_tag(const Node& container) const {
        const bool is_lone_key = container.is_map() && container.size() == 1 && container.value(0).source().empty();
        if (!is_lone_key || !container.source().starts_with("{{") || !container.source().ends_with("}}")) return;
        if (std::optional<SyntaxFault> fault = template_fault(body_, container.source().data()))
            throw SyntaxFault(std::move(*fault));
    }

    /// Adds a finished value to its parent's totals.
    void account(Extent extent, bool dependent) {
        if (frames_.empty()) return;
        Frame& parent = frames_.back();
        parent.extent.nodes += extent.nodes;
        parent.extent.height = std::max(parent.extent.height, extent.height);
        parent.dependent |= dependent;
    }

    std::string_view body_;
    Arena& arena_;
    const ReadOptions& options_;
    EventStream events_;
    NodeBuilder builder_;
    std::vector<Frame> frames_;
    std::unordered_map<std::string_view, Anchored> anchors_;
    const char* document_start_ = nullptr;
    std::optional<std::uint64_t> written_;  ///< The nodes in the whole file, once the alias limit needs them.
    std::uint64_t expanded_ = 0;            ///< The nodes that aliases add.
};

}  // namespace

Node alias_of(const Node& target, std::string_view source, Arena& arena) {
    Decoration decoration = *target.decoration();
    decoration.is_alias = true;
    decoration.content = source;
    Node node = target.with_source(source).decorated(decoration, arena);
    node.mark_dependent();
    return node;
}

Node root_of_documents(DialectId id, std::string_view body, std::span<const Node> documents, Arena& arena) {
    if (documents.size() > 1 || (documents.size() == 1 && !documents[0].identity().empty()))
        return Node::container(id, Shape::list, Form::stream, body, documents);
    return make_root(id, body, documents, arena);
}

Node read(std::string_view body, Arena& arena, ReadOptions options) {
    try {
        return YamlReader(body, arena, options).read();
    } catch (const SyntaxFault&) {
        if (!mask_rare_forms(body, options.masks)) throw;
    }
    return YamlReader(body, arena, options).read();
}

}  // namespace reflectdiff::yaml
