// What the bindings of every question use.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "common/effort.hpp"
#include "common/matrix.hpp"

namespace kernel {

namespace nb = nanobind;

template <class T>
using Array = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Budget = std::optional<std::int64_t>;
using SharedMatrix = std::shared_ptr<Matrix>;

// A witness after yes, a refutation node after no, and neither when the budget ran out.
using Outcome = std::pair<std::optional<Ids>, std::optional<int>>;

template <class T>
std::vector<T> copied(Array<T> array) {
    return {array.data(), array.data() + array.size()};
}

// Runs `job` on a search, without the GIL. Ctrl-C, or an exception from `tick`, ends it.
template <class Search, class Job>
auto metered(Search& search, Budget budget, const nb::callable& tick, Job job) {
    bool prepared = search.effort.finished();
    search.effort.start(budget.value_or(Effort::unlimited), [&tick] {
        nb::gil_scoped_acquire held;
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
        tick();
    });
    nb::gil_scoped_release released;
    if (!prepared) search.prepare();
    auto result = job();
    search.effort.finish();
    return result;
}

}  // namespace kernel
