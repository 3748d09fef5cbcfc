// Each point keeps a proper, nonempty side of the concepts that are left. The largest sides are tried first.
//
// Absorption: a sequence for a set of concepts suits every superset, so a side inside a refuted one is refuted.
// Rank: a sequence of length m gives a triangular matrix of differences from the last concept, of rank m over GF(2).
#include "stars/eluder.hpp"

namespace kernel {

namespace {

int first_of(const Bits& set) {
    int w = std::find_if(set.begin(), set.end(), [](Word word) { return word != 0; }) - set.begin();
    return w < static_cast<int>(set.size()) ? 64 * w + __builtin_ctzll(set[w]) : -1;
}

}  // namespace

Answer EluderSearch::decide(int size, Ids& witness) {
    Ids points(dense_.width());
    std::iota(points.begin(), points.end(), 0);
    witness.assign(2 * size + 1, 0);
    return extend(all_bits(dense_.height()), dense_.height(), points, size, witness);
}

// Also lists in `live` the points that still split the space.
std::vector<EluderSearch::Side> EluderSearch::sides_of(const Bits& space, int size, const Ids& points, int need, Ids& live) {
    std::vector<Side> sides;
    for (int x : points) {
        int ones = count_common(space.data(), dense_.columns[x], space.size());
        effort.spend(cost::sorted + 4 * space.size());
        if (ones == 0 || ones == size) continue;
        live.push_back(x);
        if (ones >= need) sides.push_back({ones, x, true});
        if (size - ones >= need) sides.push_back({size - ones, x, false});
    }
    std::stable_sort(sides.begin(), sides.end(), [](const Side& a, const Side& b) { return a.size > b.size; });
    return sides;
}

bool EluderSearch::rank_reaches(const Bits& space, const Ids& points, int need) {
    std::vector<std::pair<int, Bits>> basis;  // each vector with a place that the later ones lack
    int base = first_of(space), spare = points.size() - need;
    for (auto x = points.begin(); spare >= 0 && static_cast<int>(basis.size()) < need; ++x) {
        Bits vector = side_of(space, dense_.columns[*x], !has_bit(dense_.columns[*x], base));
        for (const auto& [place, other] : basis)
            if (has_bit(vector.data(), place))
                for (std::size_t w = 0; w < vector.size(); ++w) vector[w] ^= other[w];
        effort.spend(cost::call + basis.size() * (vector.size() + 2));
        if (int place = first_of(vector); place >= 0) basis.emplace_back(place, std::move(vector));
        else --spare;
    }
    return spare >= 0;
}

Answer EluderSearch::extend(const Bits& space, int size, const Ids& points, int need, Ids& witness) {
    if (need == 0) return witness[0] = dense_.concepts[first_of(space)], Answer::yes;
    Key key = Dense::key_of(space);
    if (auto known = refuted_.find(key); known && *known <= need) return Answer::no;
    if (effort.exhausted()) return Answer::unknown;
    Ids live;
    std::vector<Bits> failed;
    for (const Side& side : sides_of(space, size, points, need, live)) {
        // The rank is worth finding only once a first attempt has failed.
        if (static_cast<int>(live.size()) < need || (failed.size() == 1 && !rank_reaches(space, live, need))) break;
        Bits kept = side_of(space, dense_.columns[side.point], side.label);
        effort.spend(cost::call + (failed.size() + 1) * 4 * kept.size());
        auto absorbs = [&](const Bits& other) { return count_common(kept.data(), other.data(), kept.size()) == side.size; };
        if (std::any_of(failed.begin(), failed.end(), absorbs)) continue;
        Answer answer = extend(kept, side.size, live, need - 1, witness);
        if (answer == Answer::yes) {
            witness[witness.size() - 2 * need] = dense_.points[side.point];
            witness[witness.size() - 2 * need + 1] = dense_.concepts[first_of(side_of(space, kept.data(), false))];
        }
        if (answer != Answer::no) return answer;
        failed.push_back(std::move(kept));
    }
    refuted_.store(key, need);
    return Answer::no;
}

}  // namespace kernel
