#pragma once

#include "syntax/yaml/dialect.hpp"

namespace reflectdiff::unity {

/// The YAML of Unity's scenes, prefabs and assets. Each object is a document, under a header with its class and its id:
///
///     %TAG !u! tag:unity3d.com,2011:
///     --- !u!1 &100
///     GameObject: ...
///     --- !u!4 &400 stripped
///     Transform: ...
///
/// Two things here are not valid YAML: `%TAG` is declared once for all documents, and a header may end in `stripped`.
class UnityDialect final : public yaml::YamlDialect {
public:
    constexpr UnityDialect() : YamlDialect(1) {}

    [[nodiscard]] bool claims(std::string_view text) const override;
    void set_default_habits(Style& style) const override;
    [[nodiscard]] std::string spell_tag(const Node& node) const override;
    [[nodiscard]] bool starts_with_header(std::string_view document) const override;

private:
    [[nodiscard]] std::vector<yaml::ObjectHeader> find_object_headers(std::string_view body) const override;
};

extern const UnityDialect dialect;

}  // namespace reflectdiff::unity
