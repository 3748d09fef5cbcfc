#include "schedule.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>

namespace checker {

namespace {

constexpr int max_threads = 8;  // each has scratch space for every row and point
constexpr int min_nodes_per_thread = 16;
constexpr std::chrono::milliseconds tick_interval{2};

class Schedule {
public:
    Schedule(const Arrows& arrows, Clock& clock)
        : arrows_{arrows.starts.data(), arrows.heads.data(), static_cast<int>(arrows.starts.size()) - 1}, awaited_(arrows_.count),
          first_failed_(arrows_.count) {
        for (int head : arrows.heads) {
            ++awaited_[head];
            clock.pass(0);
        }
    }

    // One thread's part. It keeps the nodes that it has made ready, until another thread has none.
    void work(Clock& clock, const std::function<Visit(Clock&)>& make_visitor) {
        try {
            Visit visit = make_visitor(clock);
            for (Numbers own; take(own, clock);) {
                int visited = 0;
                while (!own.empty()) {
                    int node = own.back();
                    own.pop_back();
                    visited += node < first_failed_ && passes(visit, node, own);
                    if (is_wanted_ && own.size() > 1) give(own);
                }
                std::lock_guard held(mutex_);
                passed_ += visited;
                if (--busy_ == 0) changed_.notify_all();
            }
        } catch (...) {
            fail(stopped, std::current_exception());
        }
    }

    void throw_if_stopped() const {
        if (first_failed_ == stopped) throw std::runtime_error("another thread has stopped");
    }

    // Once all threads have ended.
    void require_all_passed() const {
        if (failure_) std::rethrow_exception(failure_);
        require(passed_ == arrows_.count, "some nodes were not checked");
    }

private:
    static constexpr int stopped = -1;  // a failure that is no node's fault counts as coming before them all

    bool passes(const Visit& visit, int node, Numbers& ready) {
        try {
            visit(node);
        } catch (const Rejected&) {
            fail(node, std::current_exception());
            return false;
        }
        for (int head : arrows_[node])
            if (--awaited_[head] == 0) ready.push_back(head);
        return true;
    }

    void fail(int node, std::exception_ptr failure) {
        std::lock_guard held(mutex_);
        if (node >= first_failed_) return;
        first_failed_ = node;
        failure_ = failure;
    }

    // Waits for nodes. Returns false once no more can come.
    bool take(Numbers& own, Clock& clock) {
        for (;; clock.tick()) {
            std::unique_lock held(mutex_);
            if (first_failed_ == stopped || (spare_.empty() && busy_ == 0)) return false;
            is_wanted_ = spare_.empty();
            if (!spare_.empty()) {
                own.swap(spare_);
                ++busy_;
                return true;
            }
            changed_.wait_for(held, tick_interval);
        }
    }

    // The older half, which is nearer to the root and so has more work below it.
    void give(Numbers& own) {
        std::lock_guard held(mutex_);
        auto middle = own.begin() + own.size() / 2;
        spare_.insert(spare_.end(), own.begin(), middle);
        own.erase(own.begin(), middle);
        is_wanted_ = false;
        changed_.notify_all();
    }

    Lines arrows_;
    std::vector<std::atomic<std::int64_t>> awaited_;  // for each node, the arrows from nodes that have yet to pass
    std::atomic<int> first_failed_;
    std::atomic<bool> is_wanted_{false};
    std::mutex mutex_;  // for all below
    std::condition_variable changed_;
    Numbers spare_{0};  // ready, and no thread's own
    int busy_ = 0, passed_ = 0;
    std::exception_ptr failure_;
};

}  // namespace

void visit_in_order(const Arrows& arrows, int threads, Clock& clock, const std::function<Visit(Clock&)>& make_visitor) {
    Schedule schedule(arrows, clock);
    threads =
        std::min<std::int64_t>({threads, max_threads, static_cast<std::int64_t>(arrows.starts.size()) / min_nodes_per_thread});
    std::vector<std::future<void>> helpers;
    try {
        for (int helper = 1; helper < threads; ++helper)
            helpers.push_back(std::async(std::launch::async, [&] {
                Clock own([&] { schedule.throw_if_stopped(); });
                schedule.work(own, make_visitor);
            }));
    } catch (const std::system_error&) {
        // The system has no more threads to give, and fewer will do.
    }
    schedule.work(clock, make_visitor);
    helpers.clear();  // waits for them
    schedule.require_all_passed();
}

}  // namespace checker
