// Settled subproblems, by key. A full memo starts afresh, which costs time and nothing else.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "common/bits.hpp"

namespace kernel {

template <class Value>
class Memo {
public:
    explicit Memo(std::size_t bytes) : capacity_(bytes / (sizeof(Value) + overhead_per_entry) + 1) {}

    const Value* find(const Key& key) const {
        auto entry = table_.find(key);
        return entry == table_.end() ? nullptr : &entry->second;
    }
    void store(const Key& key, const Value& value) {
        if (table_.size() >= capacity_) table_.clear();
        table_[key] = value;
    }

private:
    static constexpr std::size_t overhead_per_entry = 56;
    std::size_t capacity_;
    std::unordered_map<Key, Value, KeyHash> table_;
};

// One for several threads, in parts so that they seldom wait for each other.
template <class Value>
class SharedMemo {
public:
    explicit SharedMemo(std::size_t bytes) {
        for (int i = 0; i < part_count; ++i) parts_.emplace_back(bytes / part_count);
    }

    std::optional<Value> find(const Key& key) {
        Part& part = parts_[key.high % part_count];
        std::lock_guard held(part.mutex);
        const Value* value = part.memo.find(key);
        return value ? std::optional(*value) : std::nullopt;
    }
    void store(const Key& key, const Value& value) {
        Part& part = parts_[key.high % part_count];
        std::lock_guard held(part.mutex);
        part.memo.store(key, value);
    }

private:
    static constexpr int part_count = 64;
    struct alignas(64) Part {
        explicit Part(std::size_t bytes) : memo(bytes) {}
        std::mutex mutex;
        Memo<Value> memo;
    };
    std::deque<Part> parts_;
};

}  // namespace kernel
