// Half-graph sequences in a graph that use no vertex twice. A twin may have to stand in for a vertex that is taken, so none is
// dropped, and the search by prefixes runs on the whole matrix.
#pragma once

#include <map>

#include "halfgraph/prefixes.hpp"

namespace kernel {

class DistinctSearch {
public:
    explicit DistinctSearch(std::shared_ptr<Matrix> matrix) : matrix_(std::move(matrix)) {}

    void prepare() {
        matrix_->prepare(effort);
        Ids all(matrix_->rows.size());
        std::iota(all.begin(), all.end(), 0);
        Reducer reducer(*matrix_, effort);
        reducer.prepare();
        whole_ = reducer.block(Distinct{{all, all}, {}});
    }

    Answer decide(Shape shape, Ids& sequence) {
        return search_prefixes(*whole_, shape, 1, front, true, effort, paths_[{shape.first, shape.length}], sequence);
    }

    Effort effort;

private:
    std::shared_ptr<Matrix> matrix_;
    std::optional<Block> whole_;
    std::map<std::pair<int, int>, Ids> paths_;  // where each search resumes
};

}  // namespace kernel
