#include "common/bindings.hpp"

namespace kernel {

void bind_common(nb::module_& module) {
    nb::class_<Matrix>(module, "Matrix")
        .def("__init__", [](Matrix* self, Array<std::int64_t> starts, Array<int> items, int points) {
            new (self) Matrix({copied(starts), copied(items)}, points);
        });
}

}  // namespace kernel
