#include "vc/group.hpp"

namespace kernel {

namespace {

constexpr int labellings = 4, finder_rounds = 1000, members_of_stabiliser = 6, shuffles_per_member = 4;

// Applies `second` after `first`, in place.
void compose(Ids& first, const Ids& second) {
    for (int& image : first) image = second[image];
}

Ids inverse(const Ids& permutation) {
    Ids result(permutation.size());
    for (std::size_t i = 0; i < result.size(); ++i) result[permutation[i]] = i;
    return result;
}

}  // namespace

Group::Group(const Matrix& matrix, const Dense& dense, Effort& effort) {
    PackedRows packed(matrix, effort);
    Ids scratch, number(matrix.columns.size(), -1), identity(dense.width());
    std::iota(identity.begin(), identity.end(), 0);
    for (int x : identity) number[dense.points[x]] = x;
    std::int64_t round = Finder::round_cost(packed, dense.height(), dense.width(), matrix.rows.entries());
    Finder finder(packed, dense.concepts, true, scratch, effort, finder_rounds * round);
    std::optional<Labelling> base = finder.label(0);
    for (int seed = 1; base && seed <= labellings; ++seed) {
        std::optional<Labelling> other = finder.label(seed);
        if (!other || !(other->key == base->key)) continue;
        Ids images(dense.width(), -1);
        Map map;
        for (Pair pair : base->onto(*other)) {
            if (number[pair.point] < 0 || number[pair.partner] < 0) continue;
            images[number[pair.point]] = number[pair.partner];
            if (pair.point != pair.partner || pair.flip) map.push_back(pair);
        }
        Ids sorted = images;
        effort.sort(sorted.begin(), sorted.end());
        if (sorted == identity && add(std::move(images))) maps_.push_back(std::move(map));
    }
}

bool Group::add(Ids permutation) {
    bool is_identity = std::is_sorted(permutation.begin(), permutation.end());
    if (is_identity || std::count(generators_.begin(), generators_.end(), permutation)) return false;
    generators_.push_back(std::move(permutation));
    return true;
}

Ids Group::gather_orbits(Ids& points, Effort& effort) const {
    Ids ends;
    if (generators_.empty()) {
        ends.resize(points.size());
        std::iota(ends.begin(), ends.end(), 1);
        return ends;
    }
    Ids orbit_of(generators_[0].size(), -1), sizes;
    for (int point : points) {
        if (orbit_of[point] < 0) {
            Ids reached{point};
            orbit_of[point] = sizes.size();
            for (std::size_t i = 0; i < reached.size(); ++i)
                for (const Ids& generator : generators_)
                    if (std::exchange(orbit_of[generator[reached[i]]], sizes.size()) < 0)
                        reached.push_back(generator[reached[i]]);
            sizes.push_back(0);
        }
        ++sizes[orbit_of[point]];
    }
    auto place = [&](int point) { return std::pair(sizes[orbit_of[point]], orbit_of[point]); };
    std::stable_sort(points.begin(), points.end(), [&](int a, int b) { return place(a) < place(b); });
    for (std::size_t end = 0; end < points.size();) ends.push_back(end += sizes[orbit_of[points[end]]]);
    effort.spend(cost::sorted * orbit_of.size());
    return ends;
}

// Takes random members, and follows each by the steps that lead the point's image back to it.
Group Group::fixing(int point, Effort& effort) const {
    if (generators_.empty()) return {};
    std::size_t points = generators_[0].size();
    std::vector<Ids> inverses, pool = generators_;
    for (const Ids& generator : generators_) inverses.push_back(inverse(generator));
    Ids reached{point}, reached_by(points, -1);
    for (std::size_t i = 0; i < reached.size(); ++i) {
        for (std::size_t g = 0; g < generators_.size(); ++g) {
            int image = generators_[g][reached[i]];
            if (image == point || reached_by[image] >= 0) continue;
            reached_by[image] = g;
            reached.push_back(image);
        }
    }
    Group stabiliser;
    if (reached.size() == 1) return stabiliser.generators_ = generators_, stabiliser;

    Ids wanderer = pool[0];
    Word seed = point;
    for (int i = 0; i < members_of_stabiliser; ++i) {
        for (int shuffle = 0; shuffle < shuffles_per_member; ++shuffle) {
            std::size_t changed = mix(++seed) % pool.size(), other = mix(++seed) % pool.size();
            if (changed != other) compose(pool[changed], pool[other]);
            compose(wanderer, pool[changed]);
        }
        Ids member = wanderer;
        for (; member[point] != point; effort.spend(points)) compose(member, inverses[reached_by[member[point]]]);
        stabiliser.add(std::move(member));
        effort.spend(2 * shuffles_per_member * points);
    }
    return stabiliser;
}

}  // namespace kernel
