#pragma once

#include <bit>
#include <vector>

#include "reflectdiff/storage/detail/branch.hpp"
#include "reflectdiff/storage/detail/recycler.hpp"
#include "reflectdiff/storage/detail/slot.hpp"

namespace reflectdiff::storage::detail {

/// Pages of about 2 KiB that copies share until one of them writes. The page pointers are shared in the same way, a
/// section at a time: with one flat list, every copy would touch the count of every page.
template <class T>
class PageTable {
public:
    explicit PageTable(Memory* memory) : memory_(memory), sections_(memory) {}

    [[nodiscard]] const Slot<T>* peek(Index index) const {
        const Page* page = page_of(section_at(index / section_span), page_number(index));
        return page ? &page->slots[index % page_size] : nullptr;
    }

    Slot<T>& open(Index index) {
        return own_section(index).own(page_number(index), memory_.get()).slots[index % page_size];
    }

    void vacate(Index index) {
        open(index) = {};
        Section& section = own_section(index);
        if (section.child(page_number(index))->is_vacant()) section.set(page_number(index), {}, memory_.get());
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t section = 0; section < sections_.size(); ++section) {
            if (!sections_[section]) continue;
            for (std::size_t number = 0; number < section_size; ++number) {
                const Page* page = sections_[section]->child(number);
                if (page) page->for_each(section * section_span + number * page_size, visit);
            }
        }
    }

    void copy_from(const PageTable& other) {
        memory_.become_guest_of(other.memory_);
        sections_ = other.sections_;
    }

    template <class Visit>
    void for_each_unshared(const PageTable& other, Visit visit) const {
        for (std::size_t section = 0; section < std::max(sections_.size(), other.sections_.size()); ++section) {
            const Section* ours = section_at(section);
            const Section* theirs = other.section_at(section);
            if (ours == theirs) continue;
            for (std::size_t number = 0; number < section_size; ++number) {
                if (page_of(ours, number) == page_of(theirs, number)) continue;
                for_each_index(section * section_span + number * page_size, page_size, visit);
            }
        }
    }

private:
    static constexpr std::size_t page_size = std::max<std::size_t>(16, std::bit_ceil(2048 / sizeof(Slot<T>)));
    static constexpr std::size_t section_size = 256;
    static constexpr std::size_t section_span = section_size * page_size;

    using Page = Block<T, page_size>;
    using Section = Branch<Page, section_size>;

    /// Within its section.
    [[nodiscard]] static std::size_t page_number(Index index) { return index / page_size % section_size; }

    [[nodiscard]] const Section* section_at(std::size_t number) const {
        return number < sections_.size() ? sections_[number].get() : nullptr;
    }

    [[nodiscard]] static const Page* page_of(const Section* section, std::size_t number) {
        return section ? section->child(number) : nullptr;
    }

    Section& own_section(Index index) {
        if (index / section_span >= sections_.size()) sections_.resize(index / section_span + 1);
        return sections_[index / section_span].own(memory_.get());
    }

    typename Recycler<Page, Section>::Handle memory_;
    std::pmr::vector<Shared<Section>> sections_;
};

}  // namespace reflectdiff::storage::detail
