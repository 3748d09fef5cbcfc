// How a search is metered and stopped.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <utility>

#include "common/bits.hpp"

namespace kernel {

enum class Answer { no, yes, unknown };

// What common steps cost, in word operations.
namespace cost {
constexpr int entry = 2;    // reading an entry of a list, and counting it somewhere
constexpr int search = 8;   // the same with a comparison that is hard to predict
constexpr int sorted = 40;  // an item's share of a sort
constexpr int call = 64;    // a step that allocates or looks up a key
constexpr int node = 256;   // setting up a node of a search
}  // namespace cost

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
        if (spent_ >= next_tick_) tick();
    }
    void tick() {
        next_tick_ = spent_ + work_per_tick;
        try {
            if (tick_ && !stop_) tick_();
        } catch (...) {
            stop_ = std::current_exception();
        }
    }
    std::int64_t spent() const { return spent_; }
    bool stopped() const { return static_cast<bool>(stop_); }
    bool exhausted() const {
        return spent_ > limit_ || stop_ || (wanted_ && branch_ >= wanted_->load(std::memory_order_relaxed));
    }

    // The same budget again, for another thread. Only this one ticks.
    Effort for_helper() const {
        Effort helper;
        helper.limit_ = limit_ - spent_;
        return helper;
    }

    // Runs an attempt that another thread can end, by lowering `wanted` to `branch` or below.
    template <class Attempt>
    auto while_wanted(std::size_t branch, const std::atomic<std::size_t>& wanted, Attempt attempt) {
        struct Restore {
            const std::atomic<std::size_t>*& pointer;
            ~Restore() { pointer = nullptr; }
        } restore{wanted_};
        branch_ = branch;
        wanted_ = &wanted;
        return attempt();
    }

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
    static constexpr std::int64_t work_per_tick = 1 << 22;

    std::int64_t spent_ = 0, limit_ = unlimited, next_tick_ = 0;
    std::function<void()> tick_;
    std::exception_ptr stop_;
    std::size_t branch_ = 0;
    const std::atomic<std::size_t>* wanted_ = nullptr;
};

}  // namespace kernel
