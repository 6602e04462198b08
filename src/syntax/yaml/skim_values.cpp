#include "syntax/yaml/skim_values.hpp"

#include "base/text.hpp"
#include "syntax/scan.hpp"
#include "syntax/yaml/merge_keys.hpp"
#include "syntax/yaml/skim_scalars.hpp"

namespace reflectdiff::yaml::skimming {
namespace {

bool is_dash(const char* at) {
    return at[0] == '-' && ends_token(at[1]);
}

bool is_quote(char c) {
    return c == '"' || c == '\'';
}

Form form_of_scalar(char first) {
    if (is_quote(first)) return first == '"' ? Form::double_quoted : Form::single_quoted;
    return first == '|' || first == '>' ? Form::block_scalar : Form::plain;
}

const char* end_of_name(const char* at, bool is_tag) {
    while (is_word_character(*at) || *at == '-' || (is_tag && (*at == ':' || *at == '.' || *at == '/'))) ++at;
    return at;
}

/// Inside brackets, line breaks are blanks too.
REFLECTDIFF_ALWAYS_INLINE inline const char* flow_blanks(const char* at) {
    at = spaces(at);
    while (const char* const line = past_line_break(at)) {
        if (is_document_marker(line)) break;
        at = spaces(line);
    }
    return at;
}

}  // namespace

REFLECTDIFF_ALWAYS_INLINE inline const char* ValueSkimmer::next_content(const char* line) {
    const char* const at = spaces(line);
    if (static_cast<unsigned char>(*at) <= '#' || at == line) return content_from(line);
    line_ = line;
    column_ = at - line;
    return at;
}

const char* ValueSkimmer::content_from(const char* line) {
    while (true) {
        const char* at = spaces(line);
        if (*at == '#' && (variety_.hash_is_text || !(at = text_up_to<>(at)))) return nullptr;
        if (const char* const next = past_line_break(at)) {
            line = next;
            continue;
        }
        line_ = line;
        column_ = *at == '\0' || (at == line && is_document_marker(at)) ? outside : at - line;
        return *at == '\0' || static_cast<unsigned char>(*at) > ' ' ? at : nullptr;
    }
}

REFLECTDIFF_ALWAYS_INLINE inline const char* ValueSkimmer::content_after(const char* end) {
    value_end_ = end;
    if (*end == '\n') return next_content(end + 1);
    const char* const at = spaces(end);
    return ends_token(*at) || (*at == '#' && at != end) ? content_from(at) : nullptr;
}

template <ValueSkimmer::Pass pass>
REFLECTDIFF_ALWAYS_INLINE inline void ValueSkimmer::add_scalar(std::string_view content, Form form,
                                                               const Properties* properties, bool is_key) {
    if constexpr (pass == Pass::build) builder_.add(scalar_node(content, form, properties, is_key));
}

Node ValueSkimmer::scalar_node(std::string_view content, Form form, const Properties* properties, bool is_key) {
    ++written_nodes_;
    Resolved resolved{Shape::number, content};
    if (dialect_.scalars_are_text || scan::number(content.data()) != content.data() + content.size()) {
        const std::string_view text = is_key && form == Form::plain ? content : text_of_scalar(content, form, arena_);
        resolved = form == Form::plain ? dialect_.resolve_plain(text, is_key, arena_) : Resolved{Shape::string, text};
    }
    Node node = Node::scalar(dialect_.id, resolved.shape, form, content, resolved.text);
    if (properties) decorate(node, properties->decoration, properties);
    return node;
}

/// The node's source is its content so far.
void ValueSkimmer::decorate(Node& node, Decoration decoration, const Properties* properties) {
    decoration.content = node.source();
    if (properties) node = node.with_source({properties->begin, node.source().data() + node.source().size()});
    node = node.decorated(decoration, arena_);
    if (properties && properties->has_anchor()) anchors_.close(decoration.anchor, node);
}

template <ValueSkimmer::Pass pass>
bool ValueSkimmer::enter(const char* at) {
    if constexpr (pass == Pass::check) return levels_-- > 0;
    if (builder_.depth() == limits::nesting) return false;
    builder_.open(at);
    return true;
}

void ValueSkimmer::close(Shape shape, Form form, const char* end, std::ptrdiff_t column, const Properties* properties,
                         std::size_t borrowings_before) {
    Node& node = builder_.close(shape, form, end);
    node.set_column(static_cast<std::uint32_t>(column));
    Decoration decoration = properties ? properties->decoration : Decoration();
    if (borrowings_ != borrowings_before) {
        if (shape == Shape::map) node = resolve_merge_keys(node, decoration, arena_);
        node.mark_dependent();
    }
    if (properties || !decoration.written.empty()) decorate(node, decoration, properties);
}

const char* ValueSkimmer::alias(const char* at) {
    const char* const end = end_of_name(at + 1, false);
    const std::optional<Node> node = anchors_.resolve({at, end}, builder_.depth(), written_nodes_, arena_);
    if (!node) return nullptr;
    builder_.add(*node);
    ++borrowings_;
    return end;
}

/// Returns their end. An anchor needs its node, so a check gives up at one.
template <ValueSkimmer::Pass pass>
const char* ValueSkimmer::read_properties(const char* at, Properties& properties) {
    properties.begin = at;
    Decoration& decoration = properties.decoration;
    const char* end = at;
    while ((*at == '!' && decoration.tag.empty()) || (*at == '&' && decoration.anchor.empty())) {
        end = end_of_name(at + 1, *at == '!');
        if (end == at + 1 || !ends_token(*end) || (*at == '&' && pass == Pass::check)) return nullptr;
        (*at == '!' ? decoration.tag : decoration.anchor) = {*at == '!' ? at : at + 1, end};
        at = spaces(end);
    }
    if (properties.has_anchor()) anchors_.open(decoration.anchor);
    return end;
}

const char* ValueSkimmer::read_header(const char* at, Properties& properties) {
    const char* const class_id = at + variety_.header_handle.size();
    const char* const tag_end = scan::digits(class_id);
    if (tag_end == class_id || tag_end[0] != ' ' || tag_end[1] != '&') return nullptr;
    const std::string_view id(tag_end + 2, end_of_name(tag_end + 2, false));
    properties = {at, {.tag = {at, tag_end}, .anchor = id, .anchor_is_identity = true}};
    const char* end = id.data() + id.size();
    if (const std::string_view suffix = variety_.header_suffix; std::string_view(end, suffix.size()) == suffix) {
        properties.decoration.tag = arena_.copy(std::string(properties.decoration.tag).append(suffix));
        end += suffix.size();
    }
    return !id.empty() && (past_line_break(end) || *end == '\0') ? end : nullptr;
}

/// Returns the place of its colon.
REFLECTDIFF_ALWAYS_INLINE inline const char* ValueSkimmer::end_of_key(const char* at, bool in_flow) const {
    // libyaml looks no further than 1,024 characters for a key's colon.
    constexpr std::ptrdiff_t longest_key = 500;
    const char* end = nullptr;
    if (starts_plain(at)) {
        end = in_flow ? end_of_plain_in_flow(at) : end_of_plain_line(at, false);
    } else if (is_quote(*at)) {
        end = end_of_quoted(at);
        if (end && (contains({at, end}, '\n') || (variety_.hash_is_text && contains({at, end}, ':')))) return nullptr;
    } else if (at[0] == '<' && at[1] == '<') {
        end = at + 2;
    }
    return end && *end == ':' && ends_token(end[1]) && end - at <= longest_key ? end : nullptr;
}

bool ValueSkimmer::starts_collection(const char* at) const {
    return is_dash(at) || end_of_key(at, false);
}

/// Returns the end of its colon.
template <ValueSkimmer::Pass pass>
REFLECTDIFF_ALWAYS_INLINE inline const char* ValueSkimmer::key(const char* at, bool in_flow) {
    const char* const end = end_of_key(at, in_flow);
    if (!end) return nullptr;
    if (at[0] == '<' && at[1] == '<') {
        if (pass == Pass::check) return nullptr;
        ++borrowings_;
    }
    add_scalar<pass>({at, end}, form_of_scalar(*at), nullptr, true);
    return end + 1;
}

template <ValueSkimmer::Pass pass>
REFLECTDIFF_ALWAYS_INLINE inline const char* ValueSkimmer::flow_value(const char* at) {
    if (!starts_plain(at)) return other_flow_value<pass>(at, nullptr);
    const char* const end = end_of_plain_in_flow(at);
    if (end) add_scalar<pass>({at, end}, Form::plain, nullptr);
    return end;
}

/// It also reads the values of a block that are written in the same way.
template <ValueSkimmer::Pass pass>
const char* ValueSkimmer::other_flow_value(const char* at, const Properties* properties) {
    if (*at == '[' || *at == '{') return flow_collection<pass>(at, properties);
    if (*at == '*') return pass == Pass::build && !properties ? alias(at) : nullptr;
    if (*at == '!' || *at == '&') {
        Properties own;
        const char* const end = properties ? nullptr : read_properties<pass>(at, own);
        return end ? other_flow_value<pass>(spaces(end), &own) : nullptr;
    }
    const char* const end = is_quote(*at) ? end_of_quoted(at) : starts_plain(at) ? end_of_plain_in_flow(at) : nullptr;
    if (end) add_scalar<pass>({at, end}, form_of_scalar(*at), properties);
    return end;
}

template <ValueSkimmer::Pass pass>
const char* ValueSkimmer::flow_collection(const char* at, const Properties* properties) {
    const bool is_map = *at == '{';
    const char closing = is_map ? '}' : ']';
    const std::size_t borrowings_before = borrowings_;
    if (!enter<pass>(at)) return nullptr;
    for (at = flow_blanks(at + 1); *at != closing;) {
        if (pass == Pass::check && at >= limit_) return nullptr;
        const char* const colon_end = is_map ? key<pass>(at, true) : at;
        if (!colon_end) return nullptr;
        at = flow_blanks(colon_end);
        if (is_map && (*at == ',' || *at == closing)) {
            add_scalar<pass>({colon_end, colon_end}, Form::plain, nullptr);
        } else if (at = flow_value<pass>(at); !at) {
            return nullptr;
        }
        if (*at != ',' && *at != closing) at = flow_blanks(at);
        if (*at == closing) break;
        if (*at != ',') return nullptr;
        at = flow_blanks(at + 1);
    }
    if constexpr (pass == Pass::check) ++levels_;
    if constexpr (pass == Pass::build)
        close(is_map ? Shape::map : Shape::list, Form::bracketed, at + 1, 0, properties, borrowings_before);
    return at + 1;
}

/// A value of a block that is no block collection. The entries around it start in the column `indent`.
template <ValueSkimmer::Pass pass>
REFLECTDIFF_ALWAYS_INLINE inline const char* ValueSkimmer::line_value(const char* at, std::ptrdiff_t indent,
                                                                      const Properties* properties) {
    if (starts_plain(at)) {
        const char* end = end_of_plain_line(at, variety_.hash_is_text);
        const char* next = end ? content_after(end) : nullptr;
        if (next && column_ > indent) {
            end = end_of_plain_lines(end, indent, variety_.hash_is_text);
            next = end ? content_after(end) : nullptr;
        }
        if (next) add_scalar<pass>({at, end}, Form::plain, properties);
        return next;
    }
    const bool is_block_scalar = *at == '|' || *at == '>';
    if (*at == '!' || *at == '&') return nullptr;
    const char* const end = is_block_scalar ? end_of_block_scalar(at, indent) : other_flow_value<pass>(at, properties);
    if (end && is_block_scalar) add_scalar<pass>({at, end}, Form::block_scalar, properties);
    return end ? content_after(end) : nullptr;
}

/// `at` is the end of its lead, or of its properties.
template <ValueSkimmer::Pass pass>
REFLECTDIFF_ALWAYS_INLINE inline const char* ValueSkimmer::block_value(const char* at, std::ptrdiff_t indent, Lead lead,
                                                                       const Properties* properties) {
    const char* content = spaces(at);
    bool may_be_collection = lead == Lead::dash && !properties;
    if (static_cast<unsigned char>(*content) <= '&') {
        if (*content == '!' || *content == '&')
            return properties ? nullptr : decorated_block_value<pass>(content, indent, lead);
        if (ends_token(*content) || *content == '#') {
            content = content_after(at);
            if (!content) return nullptr;
            if (column_ <= indent && !(lead == Lead::key && column_ == indent && is_dash(content))) {
                add_scalar<pass>({at, at}, Form::plain, properties);
                return content;
            }
            may_be_collection = true;
        }
    }
    // Even where a `#` is text, it starts a comment in a value on the marker's line.
    if (lead == Lead::marker && !may_be_collection && variety_.hash_is_text) return nullptr;
    return may_be_collection && starts_collection(content) ? collection<pass>(content, properties)
                                                           : line_value<pass>(content, indent, properties);
}

template <ValueSkimmer::Pass pass>
const char* ValueSkimmer::decorated_block_value(const char* at, std::ptrdiff_t indent, Lead lead) {
    Properties properties;
    const std::string_view handle = variety_.header_handle;
    const bool is_header =
        lead == Lead::marker && !handle.empty() && at == line_ + 4 && std::string_view(at, handle.size()) == handle;
    const char* const end = is_header ? read_header(at, properties) : read_properties<pass>(at, properties);
    return end ? block_value<pass>(end, indent, lead, &properties) : nullptr;
}

template <ValueSkimmer::Pass pass>
const char* ValueSkimmer::entries(const char* at) {
    const std::ptrdiff_t column = at - line_;
    const bool is_list = is_dash(at);
    do {
        if (pass == Pass::check && at >= limit_) return nullptr;
        at = is_list ? at + 1 : key<pass>(at, false);
        if (at) at = block_value<pass>(at, column, is_list ? Lead::dash : Lead::key, nullptr);
        if (!at) return nullptr;
    } while (column_ == column && is_dash(at) == is_list);
    return column_ > column ? nullptr : at;
}

template <ValueSkimmer::Pass pass>
const char* ValueSkimmer::collection(const char* at, const Properties* properties) {
    if constexpr (pass == Pass::build) {
        const bool may_fold = folds_ && may_fold_at(builder_.depth()) && !(properties && properties->has_anchor());
        if (const char* const next = may_fold ? fold(at, properties) : nullptr) return next;
    }
    const std::ptrdiff_t column = at - line_;
    const std::size_t borrowings_before = borrowings_;
    const char* const next = enter<pass>(at) ? entries<pass>(at) : nullptr;
    if constexpr (pass == Pass::check) {
        ++levels_;
    } else if (next) {
        close(is_dash(at) ? Shape::list : Shape::map, Form::block, value_end_, column, properties, borrowings_before);
    }
    return next;
}

std::optional<CheckedSpan> ValueSkimmer::check_collection(const char* content, std::ptrdiff_t column,
                                                          const Folds& folds) {
    line_ = content - column;
    limit_ = folds.limit_for(content);
    levels_ = most_folded_levels;
    const char* const next = collection<Pass::check>(content, nullptr);
    line_ = content - column;
    if (!next || value_end_ > limit_) return std::nullopt;
    // It takes the first bytes of the next content to tell a dash or a marker from a key.
    constexpr std::size_t lookahead = 4;
    return folds.span(content, value_end_, next + lookahead, static_cast<std::size_t>(column));
}

const char* ValueSkimmer::fold(const char* at, const Properties* properties) {
    const auto column = static_cast<std::size_t>(at - line_);
    const char* end = folds_->pass_known(at, column);
    if (!end) {
        const std::optional<CheckedSpan> span = check_collection(at, at - line_, *folds_);
        if (!span) return nullptr;
        folds_->add(*span);
        end = value_end_;
    }
    Node node = Node::folded(dialect_.id, is_dash(at) ? Shape::list : Shape::map, Form::block, {at, end}, arena_);
    node.set_column(static_cast<std::uint32_t>(column));
    if (properties) decorate(node, properties->decoration, properties);
    builder_.add(node);
    ++written_nodes_;
    return content_after(end);
}

const char* ValueSkimmer::read_bare_document(const char* content) {
    anchors_.start_document();
    if (starts_collection(content)) return collection<Pass::build>(content, nullptr);
    return *content == '[' || *content == '{' ? line_value<Pass::build>(content, outside, nullptr) : nullptr;
}

const char* ValueSkimmer::read_document(const char* marker_end) {
    anchors_.start_document();
    return block_value<Pass::build>(marker_end, outside, Lead::marker, nullptr);
}

const char* ValueSkimmer::read_collection(const char* content, std::ptrdiff_t column) {
    line_ = content - column;
    return collection<Pass::build>(content, nullptr);
}

const char* ValueSkimmer::content_past(const char* end) {
    return content_after(end);
}

}  // namespace reflectdiff::yaml::skimming
