// Builds a Config. A YAML file is loaded by yaml-cpp, whose nodes give the lists, maps, keys and text. But yaml-cpp
// cannot be left alone with a file that a person wrote, so the snapshot reader goes over it first, as a guard:
//
//     name: "Orc          yaml-cpp accepts the unclosed quote, and takes the lines below for the string
//     [1],                it reads empty documents for ever
//     a: &a [*a]          it has no limit on aliases or depth that we can report, and passes invalid UTF-8 on
//     {hp: 1, hp: 2}      it keeps both, and finds the first
//
// The guard refuses all of these with a place. Its nodes then go beside yaml-cpp's, to tell where each value ends,
// which yaml-cpp does not record. Three more traps are mended here: yaml-cpp leaves `<<` as a key, decodes the escapes
// `\_` and `\N` to bytes that are not UTF-8, and loses blank lines at the end of folded text.
#include <unordered_set>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "base/unicode.hpp"
#include "schema/config.hpp"
#include "syntax/document.hpp"

namespace reflectdiff {
namespace {

YAML::Node load_with_yaml_cpp(const Source& source) {
    std::string text(source.body());
    if (!text.ends_with('\n')) text += '\n';
    try {
        return YAML::Load(text);
    } catch (const YAML::Exception& failure) {
        const std::size_t body_start = source.span_of(source.body()).begin;
        const std::size_t at = body_start + static_cast<std::size_t>(std::max(failure.mark.pos, 0));
        throw source.error({at, at}, failure.msg);
    }
}

/// yaml-cpp gives `\_` and `\N` as the Latin-1 bytes A0 and 85. The file itself is known to be valid UTF-8, so those
/// are the only invalid bytes there can be, and a C2 before each makes it the character that was meant.
std::string with_escapes_mended(std::string text) {
    for (std::size_t done = 0; const auto invalid = find_invalid_utf8(std::string_view(text).substr(done));) {
        text.insert(done + *invalid, 1, '\xC2');
        done += *invalid + 2;
    }
    return text;
}

/// yaml-cpp gives too few line breaks at the end of a `>+` block, or of a quoted string that ends in blank lines.
std::string with_final_line_breaks(std::string text, const Node& guard) {
    const auto end_of_words = [](std::string_view lines) { return lines.find_last_not_of('\n') + 1; };
    text.resize(end_of_words(text));
    return text.append(guard.text().substr(end_of_words(guard.text())));
}

/// A node's children as they stand in the file, where a map's `<<` is an entry like any other.
std::span<const Node> written_children(const Node& node) {
    const Decoration* decoration = node.decoration();
    return decoration && !decoration->written.empty() ? decoration->written : node.children();
}

}  // namespace

class ConfigReader {
public:
    explicit ConfigReader(const Document& document)
        : document_(document), source_(std::make_shared<const Source>(document.source())) {
        const Node& root = document.root();
        if (root.form() == Form::stream && root.size() > 1)
            throw document.error(root.value(1), "expected one document, found a second");
    }

    [[nodiscard]] Config through_yaml_cpp() const {
        const YAML::Node root = load_with_yaml_cpp(*source_);
        check_keys(document_.root());
        return from_yaml_cpp(root, document_.root());
    }

    [[nodiscard]] Config from_nodes() const {
        check_keys(document_.root());
        return from_node(document_.root());
    }

private:
    static Config::Shape shape_of(const YAML::Node& loaded) {
        switch (loaded.Type()) {
            case YAML::NodeType::Scalar: return Config::Shape::scalar;
            case YAML::NodeType::Sequence: return Config::Shape::list;
            case YAML::NodeType::Map: return Config::Shape::map;
            default: return Config::Shape::null;
        }
    }

    static Config::Shape shape_of(const Node& node) {
        if (node.is_container()) return node.is_map() ? Config::Shape::map : Config::Shape::list;
        return node.shape() == Shape::absent || node.shape() == Shape::null ? Config::Shape::null
                                                                            : Config::Shape::scalar;
    }

    /// Refuses a key that is repeated, or is a list or a map.
    void check_keys(const Node& node) const {
        std::unordered_set<std::string_view> seen;
        for (std::size_t i = 0; i < node.size(); ++i) {
            check_keys(node.value(i));
            if (!node.is_map()) continue;
            const Node& key = node.key(i);
            if (!key.is_container() && seen.insert(key.text()).second) continue;
            const Config refused = as_key(from_node(key), key);
            throw key.is_container() ? refused.expected("text")
                                     : refused.error(fmt::format("the key '{}' is repeated", refused.text()));
        }
    }

    /// An empty value of this shape, at the place of `node`.
    [[nodiscard]] Config placed_at(const Node& node, Config::Shape shape) const {
        Config config;
        config.source_ = source_;
        config.span_ = document_.span_of(node);
        config.shape_ = shape;
        config.plain_ = shape == Config::Shape::scalar && node.form() == Form::plain;
        return config;
    }

    /// A key such as `Null` is a name, whose spelling only the file has.
    static Config as_key(Config key, const Node& node) {
        if (!key.is_null()) return key;
        key.shape_ = Config::Shape::scalar;
        key.plain_ = true;
        key.text_ = node.content();
        return key;
    }

    /// `guard` is the same value as the snapshot reader saw it.
    [[nodiscard]] Config from_yaml_cpp(const YAML::Node& loaded, const Node& guard) const {
        const std::span<const Node> guards = written_children(guard);
        const Config::Shape shape = shape_of(loaded);
        // yaml-cpp misreads a few valid forms: it takes `!!null ""` for a string, for one.
        if (shape != shape_of(guard) || loaded.size() * (guard.is_map() ? 2 : 1) != guards.size())
            return from_node(guard);

        Config config = placed_at(guard, shape);
        if (config.is_scalar()) {
            config.text_ =
                config.plain_ ? loaded.Scalar() : with_final_line_breaks(with_escapes_mended(loaded.Scalar()), guard);
        } else if (config.is_list()) {
            config.items_.reserve(guards.size());
            for (const auto& item : loaded) config.items_.push_back(from_yaml_cpp(item, guards[config.items_.size()]));
        } else if (config.is_map()) {
            config.entries_ = entries_from_yaml_cpp(loaded, guards);
        }
        return config;
    }

    /// A map's own entries, and then those of the maps after `<<` whose keys it lacks. `guards` has keys and values in
    /// turn.
    [[nodiscard]] std::vector<ConfigEntry> entries_from_yaml_cpp(const YAML::Node& map,
                                                                 std::span<const Node> guards) const {
        std::vector<ConfigEntry> entries;
        entries.reserve(guards.size() / 2);
        std::vector<Config> merged;
        for (const auto& entry : map) {
            const Node& key = guards[0];
            Config value = from_yaml_cpp(entry.second, guards[1]);
            if (key.dialect().is_merge_key(key)) {
                merged.push_back(std::move(value));
            } else {
                entries.push_back({as_key(from_yaml_cpp(entry.first, key), key), std::move(value)});
            }
            guards = guards.subspan(2);
        }
        if (!merged.empty()) add_inherited(entries, merged);
        return entries;
    }

    static void add_inherited(std::vector<ConfigEntry>& entries, std::span<const Config> merged) {
        std::unordered_set<std::string> present;
        for (const ConfigEntry& entry : entries) present.insert(entry.key.text_);
        for (const Config& maps : merged) {
            for (const Config& map : maps.one_or_many()) {
                for (const ConfigEntry& entry : map.entries()) {
                    if (present.insert(entry.key.text_).second) entries.push_back(entry);
                }
            }
        }
    }

    [[nodiscard]] Config from_node(const Node& node) const {
        Config config = placed_at(node, shape_of(node));
        if (config.is_scalar()) {
            // A number or boolean is kept as it was written, since it may be meant as a name.
            const bool is_respelled = config.plain_ && !node.is_alias() && node.shape() != Shape::string;
            config.text_ = is_respelled ? node.content() : node.text();
        } else if (config.is_list()) {
            config.items_.reserve(node.size());
            for (const Node& item : node.children()) config.items_.push_back(from_node(item));
        } else if (config.is_map()) {
            config.entries_.reserve(node.size());
            for (std::size_t i = 0; i < node.size(); ++i)
                config.entries_.push_back({as_key(from_node(node.key(i)), node.key(i)), from_node(node.value(i))});
        }
        return config;
    }

    const Document& document_;
    std::shared_ptr<const Source> source_;
};

Config Config::parse(const Source& source) {
    return load(Document::parse(source));
}

Config Config::load(const Document& document) {
    return document.dialect().yaml_cpp_reads_it ? ConfigReader(document).through_yaml_cpp() : of(document);
}

Config Config::of(const Document& document) {
    return ConfigReader(document).from_nodes();
}

}  // namespace reflectdiff
