// The snapshot reader checks every file first: yaml-cpp accepts an unclosed quote, loops on a stray comma, and has no
// limit on aliases. A YAML file is then loaded by yaml-cpp, with the checked nodes beside it to tell where each value
// ends. JSON, which may have comments, and the built-in presets, where start-up time counts, come from those nodes
// alone.
#include <unordered_set>

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "schema/config.hpp"
#include "syntax/document.hpp"

namespace reflectdiff {

class ConfigReader {
public:
    explicit ConfigReader(const Document& document)
        : document_(document), source_(std::make_shared<const Source>(document.source())) {
        const Node& root = document.root();
        if (root.form() == Form::stream && root.size() > 1)
            throw document.error(root.value(1), "expected one document, found a second");
    }

    [[nodiscard]] Config from_nodes() const { return convert(document_.root(), nullptr); }

    [[nodiscard]] Config through_yaml_cpp() const {
        try {
            const YAML::Node loaded = YAML::Load(std::string(source_->body()) + '\n');
            return convert(document_.root(), &loaded);
        } catch (const YAML::Exception& failure) {
            const std::size_t at =
                source_->span_of(source_->body()).begin + static_cast<std::size_t>(std::max(failure.mark.pos, 0));
            throw source_->error({at, at}, failure.msg);
        }
    }

private:
    Config convert(const Node& node, const YAML::Node* loaded) const {
        Config config;
        config.source_ = source_;
        config.span_ = document_.span_of(node);
        if (node.is_container()) {
            config.shape_ = node.is_map() ? Config::Shape::map : Config::Shape::list;
            // yaml-cpp leaves `<<` unresolved, so such a map does not line up with its nodes.
            const bool lines_up =
                loaded && loaded->size() == node.size() && !(node.decoration() && !node.decoration()->written.empty());
            add_children(config, node, lines_up ? loaded : nullptr);
        } else if (node.shape() != Shape::absent && node.shape() != Shape::null) {
            config.shape_ = Config::Shape::scalar;
            config.plain_ = node.form() == Form::plain;
            const bool use_loaded = loaded && loaded->IsScalar() && config.plain_;
            config.text_ = use_loaded                                                           ? loaded->Scalar()
                           : config.plain_ && !node.is_alias() && node.shape() != Shape::string ? node.content()
                                                                                                : node.text();
        }
        return config;
    }

    void add_children(Config& config, const Node& node, const YAML::Node* loaded) const {
        std::unordered_set<std::string_view> seen;
        YAML::const_iterator next = loaded ? loaded->begin() : YAML::const_iterator();
        for (std::size_t i = 0; i < node.size(); ++i) {
            const std::optional<YAML::Node> value =
                !loaded ? std::nullopt
                        : std::optional<YAML::Node>(node.is_map() ? (next++)->second : YAML::Node(*next++));
            Config child = convert(node.value(i), value ? &*value : nullptr);
            if (node.is_list()) {
                config.items_.push_back(std::move(child));
                continue;
            }
            Config key = convert(node.key(i), nullptr);
            if (key.is_null()) key = as_text(node.key(i));
            const std::string& name = key.text();
            if (!seen.insert(node.key(i).text()).second) throw key.error(fmt::format("the key '{}' is repeated", name));
            config.entries_.push_back({std::move(key), std::move(child)});
        }
    }

    /// A key such as `Null` is a name.
    [[nodiscard]] Config as_text(const Node& node) const {
        return convert(Node::scalar(node.syntax(), Shape::string, Form::plain, node.source(), node.content()), nullptr);
    }

    const Document& document_;
    std::shared_ptr<const Source> source_;
};

Config Config::parse(const Source& source) {
    const Document document = Document::parse(source);
    return document.syntax() == Syntax::yaml ? ConfigReader(document).through_yaml_cpp() : of(document);
}

Config Config::of(const Document& document) {
    return ConfigReader(document).from_nodes();
}

}  // namespace reflectdiff
