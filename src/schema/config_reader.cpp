#include <unordered_set>

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "schema/config.hpp"

namespace reflectdiff {

class ConfigReader {
public:
    explicit ConfigReader(const Source& source) : source_(std::make_shared<const Source>(source)) {}

    Config read() const {
        try {
            return convert(YAML::Load(std::string(source_->body())));
        } catch (const YAML::Exception& failure) {
            throw source_->error(span_at(failure.mark, 0), failure.msg);
        }
    }

private:
    Span span_at(const YAML::Mark& mark, std::size_t size) const {
        const std::size_t begin = source_->span_of(source_->body()).begin + std::max(mark.pos, 0);
        return {begin, begin + size};
    }

    Config convert(const YAML::Node& node) const {
        Config config;
        config.source_ = source_;
        config.span_ = span_at(node.Mark(), 0);
        if (node.IsScalar()) {
            config.shape_ = Config::Shape::scalar;
            config.text_ = node.Scalar();
            config.plain_ = node.Tag() == "?";
            config.span_.end += config.text_.size() + (config.plain_ ? 0 : 2);
        } else if (node.IsSequence()) {
            config.shape_ = Config::Shape::list;
            for (const YAML::Node& item : node) config.items_.push_back(convert(item));
        } else if (node.IsMap()) {
            config.shape_ = Config::Shape::map;
            std::unordered_set<std::string> seen;
            for (const auto& entry : node) {
                Config key = convert(entry.first);
                if (!seen.insert(key.text()).second)
                    throw key.error(fmt::format("the key '{}' is repeated", key.text()));
                config.entries_.push_back({std::move(key), convert(entry.second)});
            }
        }
        return config;
    }

    std::shared_ptr<const Source> source_;
};

Config Config::parse(const Source& source) {
    return ConfigReader(source).read();
}

}  // namespace reflectdiff
