// A number for each point, to which rows are added: the inner loop of the checker.
//
// Points are ranked by falling number of ones, and a row is held as the nonzero bytes of its bits in that order. So one step
// serves up to eight points, and a sum can stop where the points become too light to matter.
#pragma once

#include <array>

#include "basics.hpp"

namespace checker {

class RankedRows {
public:
    RankedRows(Lines rows, Lines columns, Clock& clock);

    // How many points have `ones` ones or more. They have the first ranks.
    int points_with(std::int64_t ones) const;

private:
    friend class Tally;
    Lines columns_;
    Numbers point_at_, rank_of_;
    // Each is 256 * (rank / 8) + the bits of those eight ranks.
    std::vector<std::uint32_t> bytes_;
    std::vector<std::int64_t> starts_;
};

class Tally {
public:
    explicit Tally(const RankedRows& rows);

    // Adds `weight` at the points that `row` holds. Points of rank `ranks` and above may be missed. Returns the steps taken.
    std::int64_t add(int row, std::uint32_t weight, int ranks);
    void clear();

    std::uint32_t operator[](int point) const { return at_rank(rows_.rank_of_[point]); }
    int rank_of(int point) const { return rows_.rank_of_[point]; }

    // The points whose number is from `least`, which is positive, to `most`.
    Numbers between(std::int64_t least, std::int64_t most) const;

private:
    using Eight = std::uint32_t __attribute__((vector_size(32)));
    struct alignas(32) Group {
        Eight lanes{};
    };

    std::uint32_t at_rank(int rank) const { return sums_[rank / 8].lanes[rank % 8]; }

    const RankedRows& rows_;
    std::array<Group, 256> masks_;  // for each byte, a lane of ones for each of its bits
    std::vector<Group> sums_;
    Numbers used_, is_used_;  // the groups that may not be zero
};

}  // namespace checker
