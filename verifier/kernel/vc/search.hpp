// Decides whether some set of a given size is shattered.
#pragma once

#include <memory>
#include <unordered_map>

#include "vc/dense_search.hpp"

namespace kernel {

class VcSearch {
public:
    VcSearch(std::shared_ptr<Matrix> matrix, int threads, Patience patience);

    void prepare();

    // After yes, `shattered` holds at least `size` points.
    Answer decide(int size, Ids& shattered);

    // Those in use so far.
    std::vector<Map> symmetries() const { return dense_ ? dense_->symmetries() : std::vector<Map>(); }

    Effort effort;

private:
    struct Scratch {
        Ids per_point, per_row;  // all zero between uses
    };

    Answer with_last_point(int position, int size, Scratch& scratch, Effort& own, Ids& shattered) const;

    std::shared_ptr<Matrix> matrix_;
    Patience patience_;
    std::unique_ptr<DenseVcSearch> dense_;  // if there is one, it does all the work
    Ids concepts_, is_concept_;
    Ids order_, rank_, smaller_;  // distinct points by falling smaller side, and that side's size
    Ids ones_;
    std::vector<Scratch> scratch_;                    // one for each thread
    std::unordered_map<int, int> refuted_positions_;  // by size, so that a search resumes
};

}  // namespace kernel
