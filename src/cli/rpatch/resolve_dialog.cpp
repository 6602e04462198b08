#include "cli/rpatch/resolve_dialog.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/rpatch/resolve_view.hpp"

namespace reflectdiff::cli {
namespace {

class ResolveDialog {
public:
    ResolveDialog(const ConflictedFile& file, const std::string& name, Palette palette)
        : file_(file), view_(file, name, palette), state_{std::vector<ConflictChoice>(file.conflicts().size())} {}

    std::optional<std::vector<ConflictChoice>> run() {
        FullScreen screen;
        while (phase_ != Phase::accepted && phase_ != Phase::abandoned) {
            FullScreen::draw(view_.frame(state_, platform::terminal_size()));
            press(screen.next_key());
        }
        return phase_ == Phase::accepted ? std::optional(state_.choices) : std::nullopt;
    }

private:
    enum class Phase : std::uint8_t { choosing, asking_to_write, asking_to_quit, accepted, abandoned };
    /// The choices that one key makes, or those that it replaced.
    using Choices = std::map<std::size_t, ConflictChoice>;

    [[nodiscard]] const MarkedConflict& conflict() const { return file_.conflicts()[state_.current]; }

    void press(const KeyPress& key) {
        if (key.kind == KeyPress::Kind::none || key.kind == KeyPress::Kind::suspend) return;
        state_.message.clear();
        const bool is_yes = key.kind == KeyPress::Kind::character && key.text == "y";
        const Phase phase = std::exchange(phase_, Phase::choosing);
        if (key.kind == KeyPress::Kind::interrupt || (phase == Phase::asking_to_quit && is_yes))
            phase_ = Phase::abandoned;
        if (phase == Phase::asking_to_write && is_yes) phase_ = Phase::accepted;
        if (phase != Phase::choosing || phase_ != Phase::choosing) return;
        if (state_.editor) return press_in_editor(key);
        if (key.kind == KeyPress::Kind::character && key.text.size() == 1) return press_letter(key.text[0]);
        move_with(key.kind);
    }

    void press_letter(char letter) {
        switch (letter) {
            case 'o': return choose({{state_.current, {Prefer::ours}}});
            case 't': return choose({{state_.current, {Prefer::theirs}}});
            case 'x': return choose({{state_.current, {}}});
            case 'O': return take_for_all_open(Prefer::ours);
            case 'T': return take_for_all_open(Prefer::theirs);
            case 'b': return take_base();
            case 'e': return start_editing();
            case 'u': return undo();
            case 'j': return move_with(KeyPress::Kind::down);
            case 'k': return move_with(KeyPress::Kind::up);
            case ' ': return move_with(KeyPress::Kind::page_down);
            case 'w': return write();
            case 'q': return quit();
            default: return;
        }
    }

    void move_with(KeyPress::Kind key) {
        using enum KeyPress::Kind;
        const std::size_t last = state_.choices.size() - 1;
        if ((key == up || key == left) && state_.current > 0) go_to(state_.current - 1);
        if ((key == down || key == right) && state_.current < last) go_to(state_.current + 1);
        if (key == home || key == end) go_to(key == home ? 0 : last);
        if (key == page_down) state_.scroll += view_.page();
        if (key == page_up) state_.scroll -= std::min(state_.scroll, view_.page());
    }

    void go_to(std::size_t index) {
        state_.current = index;
        state_.scroll = 0;
    }

    void exchange(Choices& choices) {
        for (auto& [index, choice] : choices) std::swap(state_.choices[index], choice);
    }

    /// Then goes on to the next conflict that is open.
    void choose(Choices choices) {
        std::erase_if(choices, [&](const auto& entry) { return state_.choices[entry.first] == entry.second; });
        exchange(choices);
        if (!choices.empty()) history_.push_back(std::move(choices));
        for (std::size_t step = 0; step < state_.choices.size(); ++step) {
            const std::size_t index = (state_.current + step) % state_.choices.size();
            if (state_.choices[index].is_open()) return go_to(index);
        }
        state_.message = "Every conflict is settled. Press w to write the file.";
    }

    void take_for_all_open(Prefer side) {
        Choices choices;
        for (std::size_t index = 0; index < state_.choices.size(); ++index) {
            if (state_.choices[index].is_open()) choices[index] = {side};
        }
        choose(std::move(choices));
    }

    void undo() {
        if (history_.empty()) {
            state_.message = "There is nothing to undo.";
            return;
        }
        exchange(history_.back());
        go_to(history_.back().begin()->first);
        history_.pop_back();
    }

    /// If not, the message says why.
    bool can_settle(const std::vector<ConflictChoice>& choices) {
        try {
            std::ignore = file_.settle(choices);
            return true;
        } catch (const Error& error) {
            const Diagnostic& cause = error.diagnostics().front();
            state_.message = cause.path.empty() ? cause.message : fmt::format("{} (at {})", cause.message, cause.path);
            return false;
        }
    }

    bool can_edit() {
        if (!conflict().is_editable) state_.message = "This is no single value, so only ours or theirs can be taken.";
        return conflict().is_editable;
    }

    bool try_value(const std::string& value) {
        std::vector<ConflictChoice> choices = state_.choices;
        choices[state_.current] = {.value = value};
        if (!can_settle(choices)) return false;
        choose({{state_.current, {.value = value}}});
        return true;
    }

    void take_base() {
        if (!can_edit()) return;
        if (const std::optional<ConflictValue>& base = conflict().parts.front().base) {
            try_value(base->one_line);
        } else {
            state_.message = file_.knows_base() ? "The base has no value here." : "The base is not known.";
        }
    }

    void start_editing() {
        if (!can_edit()) return;
        const ConflictChoice& choice = state_.choices[state_.current];
        const ConflictPart& part = conflict().parts.front();
        state_.editor.emplace(
            choice.value.value_or((choice.side == Prefer::theirs ? part.theirs : part.ours)->one_line));
    }

    void press_in_editor(const KeyPress& key) {
        state_.editor->press(key);
        if (key.kind == KeyPress::Kind::escape ||
            (key.kind == KeyPress::Kind::enter && try_value(state_.editor->text())))
            state_.editor.reset();
    }

    void write() {
        const std::size_t open = state_.count_open();
        if (open == state_.choices.size()) state_.message = "Nothing is settled yet. Press q to quit.";
        if (open == state_.choices.size() || !can_settle(state_.choices)) return;
        phase_ = open == 0 ? Phase::accepted : Phase::asking_to_write;
        state_.message = fmt::format("Write the file with {} still marked? (y/n)", count_of(open, "conflict"));
    }

    void quit() {
        const std::size_t settled = state_.choices.size() - state_.count_open();
        phase_ = settled == 0 ? Phase::abandoned : Phase::asking_to_quit;
        state_.message = fmt::format("Quit, and drop {}? (y/n)", count_of(settled, "choice"));
    }

    const ConflictedFile& file_;
    ResolveView view_;
    ResolveState state_;
    Phase phase_ = Phase::choosing;
    std::vector<Choices> history_;
};

}  // namespace

std::optional<std::vector<ConflictChoice>> ask_for_choices(const ConflictedFile& file, const std::string& name,
                                                           Palette palette) {
    return ResolveDialog(file, name, palette).run();
}

}  // namespace reflectdiff::cli
