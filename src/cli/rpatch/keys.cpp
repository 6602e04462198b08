#include "cli/rpatch/keys.hpp"

#include <map>

#include "base/unicode.hpp"

namespace reflectdiff::cli {
namespace {

KeyPress::Kind key_sent_as(std::string_view bytes) {
    using enum KeyPress::Kind;
    static const std::map<std::string_view, KeyPress::Kind> keys{
        {"\r", enter},        {"\n", enter},         {"\x7F", backspace}, {"\b", backspace},    {"\x01", home},
        {"\x05", end},        {"\x03", interrupt},   {"\x1A", suspend},   {"\x15", erase_line}, {"\x1B", escape},
        {"\x1B[A", up},       {"\x1BOA", up},        {"\x1B[B", down},    {"\x1BOB", down},     {"\x1B[C", right},
        {"\x1BOC", right},    {"\x1B[D", left},      {"\x1BOD", left},    {"\x1B[H", home},     {"\x1BOH", home},
        {"\x1B[1~", home},    {"\x1B[F", end},       {"\x1BOF", end},     {"\x1B[4~", end},     {"\x1B[3~", erase},
        {"\x1B[5~", page_up}, {"\x1B[6~", page_down}};
    const auto key = keys.find(bytes);
    return key == keys.end() ? none : key->second;
}

/// The length of the escape sequence at the start; 0 if it is not complete.
std::size_t sequence_length(std::string_view bytes) {
    if (bytes.size() < 2) return 0;
    if (bytes[1] != '[' && bytes[1] != 'O') return 1;
    for (std::size_t i = 2; i < bytes.size(); ++i) {
        if (bytes[i] >= '@' && bytes[i] <= '~') return i + 1;
    }
    return 0;
}

}  // namespace

std::optional<KeyPress> take_key(std::string& bytes) {
    constexpr std::string_view paste_start = "\x1B[200~";
    constexpr std::string_view paste_end = "\x1B[201~";
    if (bytes.empty()) return std::nullopt;
    KeyPress key;
    std::size_t length = 1;
    if (bytes.starts_with(paste_start)) {
        const std::size_t end = bytes.find(paste_end);
        if (end == std::string::npos) return std::nullopt;
        key = {KeyPress::Kind::paste, bytes.substr(paste_start.size(), end - paste_start.size())};
        length = end + paste_end.size();
    } else if (const auto first = static_cast<unsigned char>(bytes[0]); first < ' ' || first == 0x7F) {
        if (first == 0x1B) length = sequence_length(bytes);
        if (length == 0) return std::nullopt;
        key.kind = key_sent_as(std::string_view(bytes).substr(0, length));
    } else if (const CodePoint character = first_code_point(bytes); character.bytes > 0) {
        length = character.bytes;
        key = {KeyPress::Kind::character, bytes.substr(0, length)};
    } else if (constexpr std::size_t longest_character = 4; bytes.size() < longest_character) {
        return std::nullopt;
    }
    bytes.erase(0, length);
    return key;
}

}  // namespace reflectdiff::cli
