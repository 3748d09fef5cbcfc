#include "common/bindings.hpp"

namespace kernel {

// The matrix keeps the caller's arrays, and does not copy them.
static void construct(Matrix* self, Array<std::int64_t> starts, Array<int> items, int points) {
    auto owner = std::make_shared<std::pair<Array<std::int64_t>, Array<int>>>(starts, items);
    new (self) Matrix({starts.data(), items.data(), static_cast<int>(starts.size()) - 1, owner}, points);
}

template <class T>
using NumPy = nb::ndarray<nb::numpy, const T, nb::ndim<1>>;

// The array shares `owner`, which holds its numbers.
template <class T>
static NumPy<T> shared(const T* numbers, std::size_t count, std::shared_ptr<const void> owner) {
    using Owner = std::shared_ptr<const void>;
    nb::capsule keeper(new Owner(std::move(owner)), [](void* held) noexcept { delete static_cast<Owner*>(held); });
    return NumPy<T>(numbers, {count}, keeper);
}

static Effort until_a_signal() {
    Effort effort;
    effort.start(Effort::unlimited, [] {
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
    });
    return effort;
}

void bind_common(nb::module_& module) {
    auto columns = [](Matrix& matrix) {
        Effort effort = until_a_signal();
        matrix.prepare(effort);
        const Lists& lists = matrix.columns;
        return std::pair(shared(lists.starts, lists.size() + 1, lists.owner), shared(lists.items, lists.entries(), lists.owner));
    };
    auto distinct = [](Matrix& matrix) {
        Effort effort = until_a_signal();
        auto rows = std::make_shared<Ids>(matrix.rows.distinct(effort));
        return shared(rows->data(), rows->size(), rows);
    };
    nb::class_<Matrix>(module, "Matrix").def("__init__", &construct).def("columns", columns).def("distinct", distinct);
}

}  // namespace kernel
