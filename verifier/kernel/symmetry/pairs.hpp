// How many rows have each two labels. Refining colours by these counts takes no pass over the rows, and often does as much.
#pragma once

#include "symmetry/reduced.hpp"

namespace kernel {

class PairCounts {
public:
    // Whether they are cheaper than a few passes.
    static bool pay(bool is_dense, std::int64_t rows, std::int64_t kinds);

    PairCounts(const Reduced& reduced, Effort& effort);

    // Label l of kind k has the number 2k + l. For each label, a hash of the colours of all labels and its counts with them.
    std::vector<std::uint32_t> weigh(const std::vector<std::uint32_t>& colours) const;

private:
    std::vector<std::uint32_t> hashed_;  // the counts, with a row for each label
};

}  // namespace kernel
