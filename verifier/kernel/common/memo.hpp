// Settled subproblems, by key. A full memo starts afresh, which costs time and nothing else.
#pragma once

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>
#include <utility>

#include "common/bits.hpp"

namespace kernel {

// It is held in parts, so that threads seldom wait for each other, and growing or clearing one is brief.
template <class Value>
class Memo {
public:
    explicit Memo(std::size_t bytes) : max_slots_(bytes / part_count / sizeof(Slot)) {}

    std::optional<Value> find(const Key& key) {
        Part& part = parts_[key.high % part_count];
        std::lock_guard held(part.mutex);
        if (part.used == 0) return std::nullopt;
        const Slot& slot = part.slot_for(key);
        return slot.key == unused ? std::nullopt : std::optional(slot.value);
    }

    // Returns whether the key is new.
    bool store(const Key& key, Value value) {
        Part& part = parts_[key.high % part_count];
        std::lock_guard held(part.mutex);
        if (part.used >= part.slots.size() * max_load) make_room(part);
        Slot& slot = part.slot_for(key);
        bool is_new = slot.key == unused;
        part.used += is_new;
        slot = {key, std::move(value)};
        return is_new;
    }

private:
    static constexpr std::size_t part_count = 64, min_slots = 4;
    static constexpr double max_load = 0.75;
    static constexpr Key unused{0, 1};  // as unlikely as a collision; the empty set's key is {0, 0}

    struct Slot {
        Key key = unused;
        Value value{};
    };
    struct Part {
        std::mutex mutex;
        std::vector<Slot> slots;  // a power of two of them
        std::size_t used = 0;

        Slot& slot_for(const Key& key) {
            for (std::size_t at = key.low;; ++at)
                if (Slot& slot = slots[at & (slots.size() - 1)]; slot.key == key || slot.key == unused) return slot;
        }
    };

    void make_room(Part& part) {
        std::size_t doubled = 2 * part.slots.size();
        if (doubled == 0 || doubled > max_slots_) {
            part.slots.assign(std::max(part.slots.size(), min_slots), {});
            part.used = 0;
            return;
        }
        for (Slot& slot : std::exchange(part.slots, std::vector<Slot>(doubled)))
            if (!(slot.key == unused)) part.slot_for(slot.key) = std::move(slot);
    }

    std::size_t max_slots_;
    std::array<Part, part_count> parts_;
};

}  // namespace kernel
