// The search for a shattered set in a matrix that is small as bits.
#pragma once

#include <unordered_map>

#include "vc/extension.hpp"

namespace kernel {

// Symmetries are sought once a size has taken this much work for each cell of the matrix, and never if there is no number.
using Patience = std::optional<int>;

class DenseVcSearch {
public:
    DenseVcSearch(Matrix& matrix, int threads, Patience patience, Effort& effort);

    // After yes, `shattered` holds at least `size` points.
    Answer decide(int size, Ids& shattered);
    const std::vector<Map>& symmetries() const { return group_.maps(); }

private:
    Ids greedy_set();
    void find_symmetries();
    Answer branch(int size, int threads, Ids& shattered);

    Matrix& matrix_;
    int threads_;
    Effort& effort_;
    Dense dense_;
    Cells root_;
    Group group_;
    Ids ends_, smaller_, greedy_;  // of the orbits at the root; each point's smaller side; a shattered set
    Patience patience_;
    std::unordered_map<int, int> refuted_orbits_;  // by size, so that a search resumes
};

}  // namespace kernel
