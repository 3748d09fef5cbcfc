// Permutations of the points that send shattered sets to shattered sets.
#pragma once

#include "common/dense.hpp"
#include "symmetry/finder.hpp"

namespace kernel {

// It is given by a few random members. They may generate less than all the symmetries, which costs only time.
class Group {
public:
    Group() = default;
    // Of the whole matrix, on the points as `dense` numbers them.
    Group(const Matrix& matrix, const Dense& dense, Effort& effort);

    // Of the whole matrix only: the generators, on the points as the matrix numbers them.
    const std::vector<Map>& maps() const { return maps_; }

    // Puts the points of each orbit side by side, the largest orbit last. Returns the position at which each ends.
    Ids gather_orbits(Ids& points, Effort& effort) const;
    // Members that fix the point.
    Group fixing(int point, Effort& effort) const;

private:
    bool add(Ids permutation);

    std::vector<Ids> generators_;
    std::vector<Map> maps_;
};

}  // namespace kernel
