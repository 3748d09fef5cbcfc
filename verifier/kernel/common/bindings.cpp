#include "common/bindings.hpp"

namespace kernel {

// The matrix keeps the caller's arrays, and does not copy them.
static void construct(Matrix* self, Array<std::int64_t> starts, Array<int> items, int points) {
    auto owner = std::make_shared<std::pair<Array<std::int64_t>, Array<int>>>(starts, items);
    new (self) Matrix({starts.data(), items.data(), static_cast<int>(starts.size()) - 1, owner}, points);
}

void bind_common(nb::module_& module) { nb::class_<Matrix>(module, "Matrix").def("__init__", &construct); }

}  // namespace kernel
