// How a search is metered and stopped.
#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <unordered_map>
#include <utility>

#include "bits.hpp"

namespace kernel {

enum class Answer { no, yes, unknown };

// Work is counted in word operations, not seconds, so that runs repeat exactly.
class Effort {
public:
    static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max() / 2;

    // `tick` is called every few milliseconds, and ends the search by throwing. The exception
    // is held until `finish`, so that the search leaves by its ordinary route and can be reused.
    void start(std::int64_t budget, std::function<void()> tick) {
        limit_ = spent_ + std::min(budget, unlimited);
        tick_ = std::move(tick);
    }
    void finish() {
        tick_ = nullptr;
        if (stop_) std::rethrow_exception(std::exchange(stop_, nullptr));
    }
    void lift_limit() { limit_ = spent_ + unlimited; }

    void spend(std::int64_t work) {
        spent_ += work;
        if (spent_ < next_tick_) return;
        next_tick_ = spent_ + (1 << 22);
        try {
            if (tick_ && !stop_) tick_();
        } catch (...) {
            stop_ = std::current_exception();
        }
    }
    std::int64_t spent() const { return spent_; }
    bool exhausted() const { return spent_ > limit_ || stop_; }

    // Runs a speculative attempt under a tighter budget.
    template <class Attempt>
    auto within(std::int64_t budget, Attempt attempt) {
        std::int64_t outer = limit_;
        limit_ = std::min(outer, spent_ + budget);
        auto result = attempt();
        limit_ = outer;
        return result;
    }

private:
    std::int64_t spent_ = 0, limit_ = unlimited, next_tick_ = 0;
    std::function<void()> tick_;
    std::exception_ptr stop_;
};

// Settled subproblems. A full memo starts afresh, which costs time and nothing else.
template <class Value>
class Memo {
public:
    explicit Memo(std::size_t bytes) : capacity_(bytes / (sizeof(Value) + 56) + 1) {}

    const Value* find(const Key& key) const {
        auto entry = table_.find(key);
        return entry == table_.end() ? nullptr : &entry->second;
    }
    void store(const Key& key, const Value& value) {
        if (table_.size() >= capacity_) table_.clear();
        table_[key] = value;
    }

private:
    std::size_t capacity_;
    std::unordered_map<Key, Value, KeyHash> table_;
};

}  // namespace kernel
