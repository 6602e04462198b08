#pragma once

#include <bit>
#include <vector>

#include "reflectdiff/storage/detail/slot.hpp"

namespace reflectdiff::storage::detail {

/// Pages of about 4 KiB that copies share until one of them writes. The page pointers are shared in the same way, a
/// section at a time: with one flat list, every copy would touch the count of every page.
template <class T>
class PageTable {
public:
    explicit PageTable(Memory* memory) : sections_(memory) {}

    [[nodiscard]] const Slot<T>* peek(Index index) const {
        const Page* page = page_of(section_at(index / section_span), index / page_size % section_size);
        return page ? &page->slots[index % page_size] : nullptr;
    }

    Slot<T>& open(Index index) { return page_holding(index).own(memory()).slots[index % page_size]; }

    void vacate(Index index) {
        open(index) = {};
        if (Shared<Page>& page = page_holding(index); page->is_vacant()) page = {};
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t section = 0; section < sections_.size(); ++section) {
            if (!sections_[section]) continue;
            for (std::size_t number = 0; number < section_size; ++number) {
                const Page* page = sections_[section]->pages[number].get();
                if (page) page->for_each(section * section_span + number * page_size, visit);
            }
        }
    }

    void copy_from(const PageTable& other) { sections_ = other.sections_; }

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
    static constexpr std::size_t page_size = std::max<std::size_t>(16, std::bit_ceil(4096 / sizeof(Slot<T>)));
    static constexpr std::size_t section_size = 256;
    static constexpr std::size_t section_span = section_size * page_size;

    using Page = Block<T, page_size>;

    struct Section : Counted {
        std::array<Shared<Page>, section_size> pages{};
    };

    [[nodiscard]] Memory* memory() const { return sections_.get_allocator().resource(); }

    [[nodiscard]] const Section* section_at(std::size_t number) const {
        return number < sections_.size() ? sections_[number].get() : nullptr;
    }

    [[nodiscard]] static const Page* page_of(const Section* section, std::size_t number) {
        return section ? section->pages[number].get() : nullptr;
    }

    Shared<Page>& page_holding(Index index) {
        if (index / section_span >= sections_.size()) sections_.resize(index / section_span + 1);
        return sections_[index / section_span].own(memory()).pages[index / page_size % section_size];
    }

    std::pmr::vector<Shared<Section>> sections_;
};

}  // namespace reflectdiff::storage::detail
