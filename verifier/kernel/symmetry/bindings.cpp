#include <nanobind/stl/tuple.h>

#include "common/bindings.hpp"
#include "symmetry/finder.hpp"

namespace kernel {

namespace {

// The finder by itself, on all the rows of a matrix.
struct WholeMatrix {
    SharedMatrix matrix;
    Effort effort;
    void prepare() { matrix->prepare(effort); }
};

using Triples = std::vector<std::tuple<int, int, int>>;

std::vector<Triples> find_symmetries(SharedMatrix matrix, const Ids& points, bool flips, nb::callable tick) {
    WholeMatrix whole{matrix, {}};
    return metered(whole, {}, tick, [&] {
        PackedRows packed(*matrix, whole.effort);
        Ids scratch;
        Finder finder(packed, matrix->rows.distinct(whole.effort), flips, scratch, whole.effort, Effort::unlimited);
        std::vector<Triples> maps;
        for (const Map& map : finder.symmetries(points)) {
            maps.emplace_back();
            for (Pair pair : map) maps.back().emplace_back(pair.point, pair.partner, pair.flip);
        }
        return maps;
    });
}

}  // namespace

void bind_symmetry(nb::module_& module) { module.def("find_symmetries", &find_symmetries); }

}  // namespace kernel
