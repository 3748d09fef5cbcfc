// How a search is metered and stopped.
//
// A search that has used up its budget says `unknown`, and can resume. One that is stopped from outside is left by an
// exception, from any call to `spend` or `pace`. So every loop that can be long makes such calls, and constructors do no
// work that grows with the matrix: that belongs in the search's `prepare`.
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

    // `tick` is called every few milliseconds, and stops the search by throwing.
    void start(std::int64_t budget, std::function<void()> tick) {
        limit_ = spent_ + std::min(budget, unlimited);
        tick_ = std::move(tick);
        finished_ = false;
    }
    void finish() { finished_ = true; }
    // False before the first run, and after one that was stopped and so may have left scratch space in use.
    bool finished() const { return finished_; }
    void lift_limit() { limit_ = spent_ + unlimited; }

    void spend(std::int64_t work) {
        spent_ += work;
        pace(work);
    }
    // Work that does not count against the budget.
    void pace(std::int64_t work) {
        if (stops_after(work)) std::rethrow_exception(std::exchange(stop_, nullptr));
    }
    // `pace` for a HOT_LOOP, which no exception can leave. On true it must return, and the caller's `spend` throws.
    bool stops_after(std::int64_t work) noexcept { return (until_tick_ -= work) <= 0 && tick_throws(); }
    void tick() { pace(work_per_tick); }

    template <class Iterator, class Less = std::less<>>
    void sort(Iterator first, Iterator last, Less less = {}) {
        if (last - first < work_per_tick / cost::sorted) return std::sort(first, last, less);
        std::sort(first, last, [&](const auto& a, const auto& b) {
            pace(cost::search);
            return less(a, b);
        });
    }

    std::int64_t spent() const { return spent_; }
    bool exhausted() const { return spent_ > limit_ || (wanted_ && branch_ >= wanted_->load(std::memory_order_relaxed)); }

    // The same budget again, for another thread.
    Effort for_helper(std::function<void()> tick) const {
        Effort helper;
        helper.spent_ = spent_;
        helper.limit_ = limit_;
        helper.tick_ = std::move(tick);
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

    bool tick_throws() noexcept {
        try {
            if (!stop_) tick_();
        } catch (...) {
            stop_ = std::current_exception();
        }
        until_tick_ = stop_ ? 0 : work_per_tick;
        return static_cast<bool>(stop_);
    }

    std::int64_t spent_ = 0, limit_ = unlimited, until_tick_ = 0;
    std::function<void()> tick_;
    std::exception_ptr stop_;
    bool finished_ = false;
    std::size_t branch_ = 0;
    const std::atomic<std::size_t>* wanted_ = nullptr;
};

}  // namespace kernel
