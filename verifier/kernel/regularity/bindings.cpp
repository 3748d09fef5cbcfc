#include "common/bindings.hpp"
#include "regularity/repair.hpp"

namespace kernel {

void bind_regularity(nb::module_& module) {
    auto repair = [](PartitionRepair& search, Array<int> start, int parts, bool keep_sizes, unsigned seed, std::int64_t budget,
                     nb::callable tick) {
        Ids part_of = copied(start);
        std::int64_t excess = metered(search, budget, tick, [&] { return search.repair(part_of, parts, keep_sizes, seed); });
        return std::pair{excess, part_of};
    };
    nb::class_<PartitionRepair>(module, "PartitionRepair")
        .def(nb::init<SharedMatrix, Ids>())
        .def("repair", repair)
        .def_prop_ro("spent", [](const PartitionRepair& search) { return search.effort.spent(); });
}

}  // namespace kernel
