// Local search for long half-graph sequences. It can find, and never refute.
#pragma once

#include <memory>

#include "halfgraph/sequence.hpp"

namespace kernel {

class HalfgraphHunt {
public:
    // The sequences start and end with concepts or not, as the convention has it. With `distinct`, the matrix is square, and
    // a chosen point cannot serve as a row.
    HalfgraphHunt(std::shared_ptr<Matrix> matrix, bool starts_with_concept, bool ends_with_concept, Word seed, bool distinct);

    void prepare();

    // Searches until effort runs out or `enough` points are reached; returns the longest so far.
    const Ids& improve(int enough);

    Effort effort;

private:
    int random(int bound) { return mix(++seed_) % bound; }
    void restart();
    void sort_rows_into_pools();
    bool insert_a_point(const Ids& tabu);
    int gap_for(int point);
    void keep_if_best();

    std::shared_ptr<Matrix> matrix_;
    bool starts_with_concept_, ends_with_concept_, distinct_;
    Word seed_;
    Ids points_, best_, latest_best_;
    int best_points_ = 0, steps_since_gain_ = 0, best_since_restart_ = 0;
    std::int64_t restarts_ = 0;
    Ids touched_, held_, last_held_;  // for each row: how many of `points_` it holds, and the last
    Ids pool_sizes_, ones_in_pool_, listed_;
    int listing_ = 0;
};

}  // namespace kernel
