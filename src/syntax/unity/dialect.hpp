#pragma once

#include "syntax/yaml/dialect.hpp"

namespace reflectdiff::unity {

/// Standard YAML under Unity's headers. Each object is a document, under a header with its class and its id:
///
///     %TAG !u! tag:unity3d.com,2011:
///     --- !u!1 &100
///     GameObject: ...
///     --- !u!4 &400 stripped
///     Transform: ...
///
/// Two things here are not valid YAML: `%TAG` is declared once for all documents, and a header may end in `stripped`.
///
/// This dialect claims no file. Release 1.0.0 read Unity's files in this way, and its patches are applied in it.
class HeadersDialect : public yaml::YamlDialect {
public:
    explicit constexpr HeadersDialect(unsigned variety) : YamlDialect(variety) {}

    void set_default_habits(Style& style) const override;
    [[nodiscard]] std::string spell_tag(const Node& node) const override;
    [[nodiscard]] bool starts_with_header(std::string_view document) const override;

protected:
    [[nodiscard]] yaml::Masks find_masks(std::string_view body) const override;
};

extern const HeadersDialect headers_dialect;

/// The YAML of Unity's scenes, prefabs, assets and settings, and of its `.meta` files, which have no headers. Unity
/// takes each scalar as text, which the type of its field then gives a meaning. See scalars.hpp and hash_signs.hpp.
class UnityDialect final : public HeadersDialect {
public:
    constexpr UnityDialect() : HeadersDialect(1) {
        variety_name = "unity";
        predecessor = &headers_dialect;
        scalars_are_text = true;
    }

    [[nodiscard]] bool claims(std::string_view text) const override;
    [[nodiscard]] bool must_stay_plain(const Node& node) const override;
    [[nodiscard]] yaml::Resolved resolve_plain(std::string_view plain, bool is_key, Arena& arena) const override;
    void find_own_habits(std::string_view text, Style& style) const override;
    [[nodiscard]] std::unique_ptr<Printer> make_printer(const Style& style, bool cautious) const override;

private:
    [[nodiscard]] yaml::Masks find_masks(std::string_view body) const override;
};

extern const UnityDialect dialect;

}  // namespace reflectdiff::unity
