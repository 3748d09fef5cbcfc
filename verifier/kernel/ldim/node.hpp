// One space of the Ldim search: the points to try, which of them are settled, and what symmetry can spare.
#pragma once

#include "common/team.hpp"
#include "ldim/search.hpp"

namespace kernel {

class LdimSearch::Node {
public:
    // `live` has every point with 2^(depth-2) rows on each side: all that a child can use. `rows` lists the space on demand.
    Node(LdimSearch& search, Worker worker, int depth, int size, Key key, Splits live, std::function<Ids()> rows);

    const int depth;
    Splits live;  // the points to try come first, in order
    std::size_t candidates() const { return cases_.size(); }

    // Whoever takes a point owes its case.
    bool is_open(std::size_t i) const { return !taken_[i].load(std::memory_order_relaxed); }
    bool take(std::size_t i) { return !taken_[i].exchange(true, std::memory_order_relaxed) && open_-- > 0; }
    void settle(std::size_t i, bool label, int child) { cases_[i] = {live[i].point, label, child}; }

    // The verdict on a space that is the same but for names, if one is known.
    std::optional<Verdict> recall_twin();
    // The verdict, if this was the first point that did not fail, or after no if all failed.
    Verdict conclude(Answer answer, std::size_t i);

    // `attempt(worker, i)` says whether both sides of a point are deep enough, and settles the point if not.
    // The first points have all the threads in turn, and show whether the rest are worth sharing out.
    template <class Attempt>
    Verdict try_points(Attempt attempt) {
        auto step = [&](Worker here, std::size_t i) {
            bool is_caller = here.number == worker_.number;
            if (is_caller) drop_symmetric_points(i);
            if (!take(i)) return Answer::no;
            std::int64_t before = here.effort.spent();
            Answer answer = attempt(here, i);
            if (is_caller) {
                ++tried_;
                cost_of_tried_ += here.effort.spent() - before;
            }
            return answer;
        };
        std::size_t next = 0;
        for (; next < candidates(); ++next) {
            if (!is_open(next)) continue;
            drop_symmetric_points(next);
            if (is_worth_sharing()) break;
            Answer answer = worker_.effort.exhausted() ? Answer::unknown : step(worker_, next);
            if (answer != Answer::no) return conclude(answer, next);
        }
        FirstBranch first = first_branch(
            candidates() - next, worker_.threads, worker_.effort,
            [&](std::size_t i, int helper, Effort& own) { return step({own, worker_.number + helper, 1}, next + i); });
        return conclude(first.answer, next + first.index);
    }

private:
    bool is_worth_sharing() const;
    bool is_tied(std::size_t i) const { return i > 0 && live[i].smaller == live[i - 1].smaller; }
    int record();

    std::int64_t allowance(std::int64_t price, std::int64_t at_stake) const;
    template <class Use>
    auto with_finder(std::int64_t budget, Use use);
    void label_if_worth(std::int64_t at_stake);
    void leave_for_twins(Verdict verdict);
    void drop_symmetric_points(std::size_t next);

    LdimSearch& search_;
    Worker worker_;
    Key key_;
    std::function<Ids()> rows_;
    std::int64_t started_;  // the worker's spending when the search of this space began
    std::vector<Strategy::Case> cases_;
    std::vector<std::atomic<bool>> taken_;
    std::atomic<std::int64_t> open_;
    std::int64_t tried_ = 0, cost_of_tried_ = 0;  // by this worker

    std::int64_t guess_, price_;  // of a labelling: by the size of the space, and by experience
    Key outline_;                 // from the size and the balances of the points, and so the same for twins
    std::int64_t ties_ = 0;       // points that are as balanced as the one before
    bool labelled_ = false, has_orbits_ = false;
    std::optional<Labelling> labelling_;
    Symmetries symmetries_;  // if any point was dropped for them
};

}  // namespace kernel
