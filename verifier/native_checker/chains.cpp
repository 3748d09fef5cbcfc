#include "chains.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace checker {

namespace {

using Points = std::vector<std::uint64_t>;    // as bits
using Concepts = std::vector<std::uint64_t>;  // copies of the rows' bits, end to end, which spares scattered reads

struct PointsHash {
    std::size_t operator()(const Points& set) const {
        return std::hash<std::string_view>()({reinterpret_cast<const char*>(set.data()), set.size() * sizeof set[0]});
    }
};

// A set of all the concepts that hold some points is known by the intersection of those concepts.
class Chains {
public:
    Chains(int points, bool may_end_empty, int most, Clock& clock)
        : points_(points), words_((points + 63) / 64), may_end_empty_(may_end_empty), most_(most), clock_(clock) {}

    Concepts copy_of(Lines rows, Range<int> concepts) {
        Concepts bits;
        for (int row : concepts) {
            bits.resize(bits.size() + words_);
            for (int point : rows[row]) bits[bits.size() - words_ + point / 64] |= std::uint64_t{1} << point % 64;
            clock_.pass(rows[row].size() + words_);
        }
        return bits;
    }

    // `points` has one of each kind that splits the concepts. Past the limit, the result only needs to show that.
    int steps_from(const Concepts& concepts, const Numbers& points, int depth) {
        if (depth > most_) return 0;
        if (concepts.size() == words_) return may_end_empty_ && ones(concepts) < points_;
        Numbers splitting;
        std::vector<int*> steps_of_parts;
        std::unordered_set<int*> seen;
        Points common;
        for (int point : points) {
            std::size_t count = intersect_holders(concepts, point, common);
            if (count == 0 || count * words_ == concepts.size()) continue;
            int* steps = &steps_.try_emplace(common, unknown).first->second;
            if (!seen.insert(steps).second) continue;
            splitting.push_back(point);
            steps_of_parts.push_back(steps);
        }
        int longest = 0;
        for (std::size_t i = 0; i < splitting.size() && depth + longest <= most_; ++i) {
            if (*steps_of_parts[i] == unknown)
                *steps_of_parts[i] = steps_from(holders(concepts, splitting[i]), splitting, depth + 1);
            longest = std::max(longest, *steps_of_parts[i] + 1);
        }
        return longest;
    }

private:
    static constexpr int unknown = -1;

    static int ones(const Points& set) {
        int count = 0;
        for (std::uint64_t word : set) count += __builtin_popcountll(word);
        return count;
    }

    // Lists where the concepts that hold the point start, and returns their number.
    std::size_t find_holders(const Concepts& concepts, int point) {
        starts_.resize(std::max(starts_.size(), concepts.size() / words_));
        std::size_t count = 0, word = point / 64, step = words_, end = concepts.size();
        for (std::size_t start = 0; start < end; start += step) {
            starts_[count] = start;
            count += concepts[start + word] >> point % 64 & 1;
        }
        clock_.pass(concepts.size());
        return count;
    }

    Concepts holders(const Concepts& concepts, int point) {
        std::size_t count = find_holders(concepts, point);
        Concepts part(count * words_);
        for (std::size_t i = 0; i < count; ++i) std::copy_n(&concepts[starts_[i]], words_, &part[i * words_]);
        return part;
    }

    std::size_t intersect_holders(const Concepts& concepts, int point, Points& common) {
        std::size_t count = find_holders(concepts, point);
        common.resize(words_);
        for (std::size_t w = 0; w < words_; ++w) {
            std::uint64_t word = ~std::uint64_t{0};
            for (std::size_t i = 0; i < count; ++i) word &= concepts[starts_[i] + w];
            common[w] = word;
        }
        return count;
    }

    int points_;
    std::size_t words_;
    bool may_end_empty_;
    int most_;
    Numbers starts_;
    std::unordered_map<Points, int, PointsHash> steps_;
    Clock& clock_;
};

}  // namespace

int longest_chain(Lines rows, int points, Range<int> concepts, bool may_end_empty, int most, Clock& clock) {
    Numbers all(points);
    for (int point = 0; point < points; ++point) all[point] = point;
    Chains chains(points, may_end_empty, most, clock);
    return chains.steps_from(chains.copy_of(rows, concepts), all, 0);
}

}  // namespace checker
