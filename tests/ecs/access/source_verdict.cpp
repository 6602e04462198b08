#include "source_verdict.hpp"

#include <boost/test/unit_test.hpp>

#include "ecs/access/manifest/declared_writer.hpp"
#include "ecs/access/rust/reader.hpp"

namespace reflectdiff::access {

CheckedSource::CheckedSource(const std::string& rust, Rules rules, const rust::Features& features)
    : game(rust::read_game(Source("game.rs", rust), features)),
      manifest(manifest_of(game, rules)),
      analysis(check(manifest)) {
    const std::string extracted = write_manifest(game);
    BOOST_TEST(verdict(extracted, rules) == verdict_of(analysis), "the manifest disagrees:\n" << extracted);
}

std::string CheckedSource::warnings() const {
    std::vector<std::string> lines;
    for (const Diagnostic& warning : analysis.warnings)
        lines.push_back(std::to_string(warning.place.line) + ": " + warning.message);
    return join(lines, "; ");
}

std::string source_verdict(const std::string& rust, Rules rules) {
    const CheckedSource checked(rust, rules);
    BOOST_TEST(checked.warnings() == "", checked.warnings() << '\n' << rust);
    BOOST_TEST(checked.game.coverage.understood == checked.game.coverage.found);
    return verdict_of(checked.analysis);
}

std::string game_with(const std::string& items, const std::string& calls) {
    return "use bevy::prelude::*; fn main() { let mut app = App::new(); " + calls + "; app.run(); }\n" + items;
}

}  // namespace reflectdiff::access
