#include "games/cover.hpp"

namespace kernel {

namespace {

constexpr int most_nodes = 20000, unit = 720720;

class Cover {
public:
    Cover(int height, Effort& effort) : holders_(height), effort_(effort) {}

    bool is_possible(std::vector<Bits> sides, const Bits& left, int count, bool spare) {
        Ids members;
        each_bit(left, [&](int h) { members.push_back(h), holders_[h].clear(); });
        if (static_cast<int>(members.size()) <= count + spare || ++nodes_ > most_nodes) return true;
        if (count == 0) return false;
        std::vector<std::pair<int, Bits>> sized;
        for (Bits& side : sides) {
            for (std::size_t w = 0; w < left.size(); ++w) side[w] &= left[w];
            if (int size = count_common(side.data(), side.data(), side.size())) sized.emplace_back(size, std::move(side));
            effort_.spend(cost::call + cost::entry * left.size());
        }
        std::sort(sized.rbegin(), sized.rend());
        sized.erase(std::unique(sized.begin(), sized.end()), sized.end());
        sides.clear();
        for (auto& [size, side] : sized) {
            each_bit(side, [&](int h) { holders_[h].push_back(sides.size()); });
            sides.push_back(std::move(side));
            effort_.spend(cost::sorted * size);
        }
        std::stable_sort(members.begin(), members.end(), [&](int g, int h) { return holders_[g].size() < holders_[h].size(); });
        if (is_too_heavy(members, sized, count, spare)) return false;

        // The concept in fewest sides is covered by one of them, or is the one that stays.
        const int rarest = members[0];
        const Ids options = holders_[rarest];
        std::vector<Bits> tried;
        for (int option : options) {
            Bits side = std::exchange(sides[option], Bits(left.size()));
            auto holds_it = [&](const Bits& larger) {
                return count_common(larger.data(), side.data(), side.size()) == sized[option].first;
            };
            if (std::any_of(tried.begin(), tried.end(), holds_it)) continue;
            if (is_possible(sides, side_of(left, side.data(), false), count - 1, spare)) return true;
            tried.push_back(std::move(side));
        }
        Bits others = left;
        clear_bit(others.data(), rarest);
        return spare && is_possible(std::move(sides), others, count, false);
    }

private:
    // Weights for the concepts such that no side weighs more than a unit. Then `count` sides cover at most so many units.
    bool is_too_heavy(const Ids& members, const std::vector<std::pair<int, Bits>>& sized, int count, bool spare) const {
        for (bool starts_even : {false, true}) {
            Ids room(sized.size(), unit), weights;
            for (int h : members) {
                weights.push_back(starts_even && !holders_[h].empty() ? unit / sized[holders_[h][0]].first : 0);
                for (int side : holders_[h]) room[side] -= weights.back();
            }
            for (std::size_t i = 0; i < members.size(); ++i) {
                int more = unit;
                for (int side : holders_[members[i]]) more = std::min(more, room[side]);
                for (int side : holders_[members[i]]) room[side] -= more;
                weights[i] += more;
            }
            std::int64_t total = std::accumulate(weights.begin(), weights.end(), std::int64_t{0});
            if (total - spare * *std::max_element(weights.begin(), weights.end()) > std::int64_t{count} * unit) return true;
        }
        return false;
    }

    std::vector<Ids> holders_;  // scratch: for each concept, the sides that hold it, the largest first
    Effort& effort_;
    int nodes_ = 0;
};

}  // namespace

bool cannot_cover(const Board& board, const State& state, const Ids& questions, int count, Effort& effort) {
    const int size = count_common(state.data(), state.data(), state.size());
    std::vector<Bits> minorities;
    for (int q : questions)
        for (int side : {board.starts[q], board.starts[q] + 1})
            if (2 * count_common(state.data(), board.sides[side], state.size()) <= size)
                minorities.push_back(side_of(state, board.sides[side], true));
    return !Cover(board.height, effort).is_possible(std::move(minorities), state, count, true);
}

}  // namespace kernel
