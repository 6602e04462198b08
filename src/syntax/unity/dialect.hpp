#pragma once

#include "syntax/yaml/dialect.hpp"

namespace reflectdiff::unity {

inline constexpr std::string_view handle = "!u!";
inline constexpr std::string_view stripped = " stripped";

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
    explicit constexpr HeadersDialect(unsigned variety) : YamlDialect(variety) {
        variety_ = {handle, stripped, "%TAG !u! tag:unity3d.com,2011:"};
    }

    void set_default_habits(Style& style) const override;
    [[nodiscard]] std::string spell_tag(const Node& node) const override;
    [[nodiscard]] bool starts_with_header(std::string_view document) const override;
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
        variety_.hash_is_text = true;
    }

    [[nodiscard]] bool claims(std::string_view text) const override;
    [[nodiscard]] bool must_stay_plain(const Node& node) const override;
    [[nodiscard]] yaml::Resolved resolve_plain(std::string_view plain, bool is_key, Arena& arena) const override;
    void find_own_habits(std::string_view text, Style& style) const override;
    [[nodiscard]] std::unique_ptr<Printer> make_printer(const Style& style, bool cautious) const override;
    [[nodiscard]] yaml::Masks find_masks(std::string_view body) const override;
};

extern const UnityDialect dialect;

}  // namespace reflectdiff::unity
