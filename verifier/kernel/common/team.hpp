// Shares the branches of one node of a search between threads.
#pragma once

#include <chrono>
#include <future>
#include <mutex>
#include <stdexcept>

#include "common/effort.hpp"

namespace kernel {

constexpr std::chrono::milliseconds helper_delay{1}, tick_interval{2};

struct FirstBranch {
    Answer answer;  // no, if every branch said no
    std::size_t index;
};

// The first branch, in their order, that does not say no: the same on any number of threads.
// `branch(index, worker, effort)` runs on worker 0, the caller, or on a helper with a number
// below `threads`. Helpers join late, so a short search does without them.
template <class Branch>
FirstBranch first_branch(std::size_t count, int threads, Effort& effort, Branch branch) {
    FirstBranch first{Answer::no, count};
    if (threads <= 1 || count <= 1) {
        for (std::size_t i = 0; i < count; ++i) {
            Answer answer = effort.exhausted() ? Answer::unknown : branch(i, 0, effort);
            if (answer != Answer::no) return {answer, i};
            effort.pace(cost::call);
        }
        return first;
    }
    std::atomic<std::size_t> next{0}, wanted{count};  // branches from `wanted` on are abandoned
    std::mutex mutex;
    auto work = [&](int worker, Effort& own) {
        for (std::size_t i; (i = next++) < count;) {
            Answer answer =
                own.while_wanted(i, wanted, [&] { return own.exhausted() ? Answer::unknown : branch(i, worker, own); });
            own.pace(cost::call);
            if (answer == Answer::no) continue;
            std::lock_guard held(mutex);
            if (i < first.index) first = {answer, i};
            wanted = std::min(wanted.load(), i);
            return;
        }
    };
    std::atomic<bool> stopped{false};
    auto helper_tick = [&] {
        if (stopped) throw std::runtime_error("the caller has stopped");
    };

    std::promise<void> caller_done;
    std::shared_future<void> done = caller_done.get_future();
    std::vector<std::future<void>> helpers;  // each waits for its thread when destroyed
    try {
        for (int worker = 1; worker < threads && static_cast<std::size_t>(worker) < count; ++worker)
            helpers.push_back(std::async(std::launch::async, [&, worker, done, own = effort.for_helper(helper_tick)]() mutable {
                if (done.wait_for(helper_delay) == std::future_status::timeout) work(worker, own);
            }));
        work(0, effort);
        caller_done.set_value();
        for (std::future<void>& helper : helpers) {
            while (helper.wait_for(tick_interval) == std::future_status::timeout) effort.tick();
            helper.get();
        }
    } catch (...) {
        stopped = true;
        throw;
    }
    return first;
}

}  // namespace kernel
