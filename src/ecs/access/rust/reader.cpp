#include "ecs/access/rust/reader.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/paths.hpp"
#include "ecs/access/rust/declarer.hpp"
#include "ecs/access/rust/evaluator.hpp"

namespace reflectdiff::access::rust {
namespace {

bool is_main(const Item& item) {
    return item.kind == Item::Kind::function && item.name == "main" && !item.owner && !item.scope->parent;
}

bool calls_any(Tokens body, const std::unordered_set<std::string_view>& names) {
    for (; !body.empty(); body.step()) {
        if (body.is_word() && (body.is("(", 1) || body.is("<", 2)) && names.contains(body.peek())) return true;
    }
    return false;
}

class GameReader {
public:
    GameReader(Crates& crates, DeclaredGame& game)
        : crates_(crates), game_(game), types_(crates, game.release), evaluator_(crates, types_), recorder_(crates) {}

    void read(const std::function<void(Vocabulary&)>& define_aliases) {
        for (const Crate* crate : crates_.selected()) {
            for (const Item& item : crate->items) {
                if (is_main(item)) entered_.merge(run(item));
            }
        }
        run_the_rest();
        SignatureReader signatures(types_, game_.release, define_aliases);
        Declarer(crates_, signatures, game_).declare(recorder_, [this](const std::set<const Item*>& registered) {
            return unregistered(registered);
        });
        warn_of_macros();
        game_.warnings.insert(game_.warnings.end(), recorder_.warnings.begin(), recorder_.warnings.end());
        const auto key = [](const Diagnostic& warning) {
            return std::tie(warning.place.file, warning.place.line, warning.place.column, warning.message);
        };
        std::ranges::sort(game_.warnings, {}, key);
        game_.warnings.erase(std::ranges::unique(game_.warnings, {}, key).begin(), game_.warnings.end());
        for (const RustFile& file : crates_.files()) game_.files.push_back({file.source, file.lines});
    }

private:
    std::unordered_set<const Item*> run(const Item& root) {
        return evaluator_.run(root, recorder_, [this, crate = root.scope->crate]() -> AppRecord& {
            AppRecord*& app = partial_apps_[crate];
            if (!app) {
                app = &recorder_.add_app(crate->name + " (plugins)");
                app->is_partial = true;
            }
            return *app;
        });
    }

    /// The functions and plugins that may add something and that no `main` has led to: a library's plugins, and systems
    /// that spawn observers. The callers of helpers are among them, since it is they who supply the systems.
    [[nodiscard]] std::vector<const Item*> unreached() const {
        std::unordered_set<std::string_view> helpers;
        for (const Crate* crate : crates_.selected()) {
            for (const Item& item : crate->items) {
                const bool is_plugin = item.owner && item.owner->trait_name == "Plugin";
                if (item.registers && !is_plugin && !item.parameters.empty()) helpers.insert(item.name);
            }
        }
        std::vector<const Item*> items;
        for (const Crate* crate : crates_.selected()) {
            for (const Item& item : crate->items) {
                const bool is_group = item.derives == Item::Derives::plugin_group ||
                                      (item.owner && item.owner->trait_name == "PluginGroup" && item.name == "build");
                const bool may_add =
                    is_group || item.registers || (item.kind == Item::Kind::function && calls_any(item.body, helpers));
                if (may_add && !entered_.contains(&item) && !is_main(item)) items.push_back(&item);
            }
        }
        return items;
    }

    /// A trial run of each finds those that another leads to. The others are then run as alternatives to one another,
    /// since nothing says that a game would add two of them.
    void run_the_rest() {
        std::vector<const Item*> roots;
        for (const Item* item : unreached()) {
            if (entered_.contains(item)) continue;
            Recorder trial(crates_);
            AppRecord& app = trial.add_app("");
            std::unordered_set<const Item*> entered = evaluator_.run(*item, trial, [&]() -> AppRecord& { return app; });
            entered.erase(item);
            entered_.merge(entered);
            roots.push_back(item);
        }
        std::erase_if(roots, [&](const Item* item) { return entered_.contains(item); });
        const std::size_t choice = recorder_.new_choice();
        for (std::size_t index = 0; index < roots.size(); ++index) {
            recorder_.branches = {{choice, index}};
            run(*roots[index]);
        }
    }

    /// A function that is called is a helper, whatever its parameters.
    std::vector<ValuePtr> unregistered(const std::set<const Item*>& registered) {
        std::vector<ValuePtr> functions;
        for (const Crate* crate : crates_.selected()) {
            for (const Item& item : crate->items) {
                const bool is_free = !item.owner || (item.owner->trait.empty() && !item.owner->self_type.empty());
                if (item.kind != Item::Kind::function || !is_free || registered.contains(&item) ||
                    item.parameters.empty() || item.parameters.mentions("self") || crates_.is_called(item.name) ||
                    !crates_.is_checked(item.head.file()))
                    continue;
                const Context outer = item.owner ? types_.context_of(*item.owner) : Context();
                functions.push_back(function_value(item, types_.context_of(item, {}, outer), item.name_token));
            }
        }
        return functions;
    }

    void warn_of_macros() {
        for (const Crate* crate : crates_.selected()) {
            for (const Tokens& name : crate->macros_with_systems) {
                if (!crates_.is_checked(name.file())) continue;
                ++game_.coverage.found;
                recorder_.warn(name, "macros are not expanded, so what this one adds is not checked");
            }
        }
    }

    Crates& crates_;
    DeclaredGame& game_;
    TypeResolver types_;
    Evaluator evaluator_;
    Recorder recorder_;
    std::unordered_set<const Item*> entered_;
    std::map<const Crate*, AppRecord*> partial_apps_;
};

}  // namespace

bool is_source_path(const std::filesystem::path& path) {
    return path.extension() == ".rs" || path.filename() == "Cargo.toml" || is_folder(path);
}

DeclaredGame read_game(const std::filesystem::path& path, const Features& features,
                       const std::function<void(Vocabulary&)>& define_aliases) {
    std::error_code failure;
    static_cast<void>(platform::status_of(path, failure));
    if (failure) throw system_failure(path_text(path), "cannot open", failure);
    DeclaredGame game;
    const Project project(path, features, game.warnings);
    game.release = project.release();
    Crates crates(game.warnings);
    crates.select(path, project, features);
    GameReader(crates, game).read(define_aliases);
    return game;
}

DeclaredGame read_game(const Source& source, const Features& features, Rules release) {
    DeclaredGame game{.release = release};
    Crates crates(game.warnings);
    crates.select(source, features);
    GameReader(crates, game).read({});
    return game;
}

}  // namespace reflectdiff::access::rust
