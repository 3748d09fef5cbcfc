#include "common/bindings.hpp"

#include <nanobind/stl/tuple.h>

#include "tree_walk/walk.hpp"

namespace kernel {

void bind_tree_walk(nb::module_& module) {
    using Limits = std::vector<std::tuple<int, int, int, bool>>;
    nb::class_<Schedule>(module, "Schedule").def(nb::init<std::int64_t, std::int64_t, double, double, int, int>());
    module.def("walk_on_a_tree", [](int points, int depth, Limits given, Word seed, Schedule schedule, nb::callable tick) {
        bool fits = 2 <= depth && depth <= 12 && depth <= points && points <= 20;
        fits &= schedule.cooling_steps > 0 && schedule.steps_per_weighing > 0 && schedule.weighings_per_relaxing > 0;
        std::vector<Forbidden> limits;
        for (auto [size, lowest, highest, is_shattering] : given) {
            fits &= 0 <= lowest && lowest <= highest && highest <= size && size <= Forbidden::most_points;
            limits.push_back({size, lowest, highest, is_shattering});
        }
        if (!fits) throw nb::value_error("the walk does not take these sizes");
        TreeWalk walk(points, depth, limits, seed);
        auto rows = metered(walk, std::nullopt, tick, [&] { return walk.run(schedule); });
        return std::pair{rows, walk.least_cost};
    });
}

}  // namespace kernel
