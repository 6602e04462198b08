#pragma once

/// The inner loops of the JSON and RON readers. They check no bounds: the zero bytes after a Source's text stop them.
namespace reflectdiff::scan {

[[nodiscard]] inline const char* digits(const char* at) {
    while (static_cast<unsigned char>(*at - '0') < 10) ++at;
    return at;
}

[[nodiscard]] inline const char* blanks(const char* at) {
    if (static_cast<unsigned char>(*at) > ' ') return at;
    while (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r') ++at;
    return at;
}

/// The end of the JSON number at `at`; null if there is none.
[[nodiscard]] inline const char* number(const char* at) {
    if (*at == '-') ++at;
    const char* end = *at == '0' ? at + 1 : digits(at);
    if (end == at) return nullptr;
    if (*end == '.') {
        at = end + 1;
        end = digits(at);
        if (end == at) return nullptr;
    }
    if ((*end | ' ') != 'e') return end;
    at = end + (end[1] == '-' || end[1] == '+' ? 2 : 1);
    end = digits(at);
    return end == at ? nullptr : end;
}

}  // namespace reflectdiff::scan
