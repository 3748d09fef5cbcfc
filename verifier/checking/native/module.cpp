// The Python face of the native checker; see verifier/_native_checker.pyi.
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <memory>

#include "halfgraph/chains.hpp"
#include "halfgraph/ends.hpp"
#include "halfgraph/enumeration.hpp"
#include "json.hpp"
#include "partitions.hpp"
#include "samples.hpp"
#include "shattering.hpp"
#include "stars.hpp"
#include "strategy.hpp"
#include "table.hpp"

namespace nb = nanobind;
using namespace checker;

namespace {

template <class Item>
using Input = nb::ndarray<const Item, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
template <class Item>
using Output = nb::ndarray<nb::numpy, Item, nb::ndim<1>>;
using Arrays = std::pair<Input<std::int64_t>, Input<int>>;

Lines lines(const Arrays& arrays) {
    return {arrays.first.data(), arrays.second.data(), static_cast<int>(arrays.first.size()) - 1};
}
Range<int> range(const Input<int>& array) { return {array.data(), array.data() + array.size()}; }

template <class Item>
Output<Item> new_array(std::size_t size) {
    Item* items = new Item[size];
    return Output<Item>(items, {size}, nb::capsule(items, [](void* held) noexcept { delete[] static_cast<Item*>(held); }));
}

Output<int> to_array(const Numbers& numbers) {
    Output<int> array = new_array<int>(numbers.size());
    std::copy(numbers.begin(), numbers.end(), array.data());
    return array;
}

// Ctrl-C and the time limit's alarm end any step.
Clock clock_with(nb::handle tick = {}) {
    return Clock([tick] {
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
        if (tick) tick();
    });
}

std::pair<Output<std::int64_t>, Output<int>> transposed(const Arrays& rows, int points) {
    Clock clock = clock_with();
    std::pair columns(new_array<std::int64_t>(points + 1), new_array<int>(rows.second.size()));
    transpose(lines(rows), points, columns.first.data(), columns.second.data(), clock);
    return columns;
}

Output<int> distinct_rows(const Arrays& rows) {
    Clock clock = clock_with();
    return to_array(distinct(lines(rows), clock));
}

void write_rows(const Arrays& rows, nb::callable write) {
    Clock clock = clock_with();
    write_text(lines(rows), [&](std::string_view piece) { write(nb::bytes(piece.data(), piece.size())); }, clock);
}

int depth_of(const Arrays& rows, int points, nb::handle tree) {
    Clock clock = clock_with();
    return tree_depth(lines(rows), points, tree, clock);
}

Output<int> pack_nodes(nb::handle nodes, bool with_maps) {
    Clock clock = clock_with();
    return to_array(pack(nodes, with_maps, clock));
}

void check_packed(const Arrays& rows, const Arrays& columns, Input<int> concepts, Input<int> packed, bool with_maps,
                  std::int64_t upper, int threads, nb::callable tick) {
    Clock clock = clock_with(tick);
    std::vector<Node> nodes = read_nodes(range(packed), with_maps, lines(rows).count, lines(columns).count, clock);
    check_strategy(lines(rows), lines(columns), range(concepts), nodes, upper, threads, clock);
}

int chain_of(const Arrays& rows, int points, Input<int> concepts, bool may_end_empty, int most, nb::callable tick) {
    Clock clock = clock_with(tick);
    return longest_chain(lines(rows), points, range(concepts), may_end_empty, most, clock);
}

Output<int> pack_ends_nodes(nb::handle nodes) {
    Clock clock = clock_with();
    return to_array(pack_ends(nodes, clock));
}

void check_packed_ends(const Arrays& rows, const Arrays& columns, Input<int> packed, int first, int length, nb::callable tick) {
    Clock clock = clock_with(tick);
    Matrix matrix(lines(rows), lines(columns), clock);
    check_ends(matrix, range(packed), {first, length});
}

bool finds_sequence(const Arrays& rows, const Arrays& columns, int first, int length, int side, bool distinct,
                    nb::callable tick) {
    Clock clock = clock_with(tick);
    Matrix matrix(lines(rows), lines(columns), clock);
    Rectangle all = matrix.whole();
    // A twin can stand in for a vertex that is taken, so then they stay.
    return has_sequence(matrix.grid(distinct ? all : matrix.without_twins(all[0], all[1]).lines), {first, length}, side, distinct,
                        clock);
}

bool finds_biclique(const Arrays& rows, const Arrays& columns, int label, int concepts, int points, nb::callable tick) {
    Clock clock = clock_with(tick);
    Matrix matrix(lines(rows), lines(columns), clock);
    return has_biclique(matrix, label, {concepts, points});
}

bool has_shattered(const Arrays& rows, const Arrays& columns, Input<int> concepts, int size,
                   const std::vector<Symmetry>& symmetries, nb::callable tick) {
    Clock clock = clock_with(tick);
    return shatters(lines(rows), lines(columns), range(concepts), size, symmetries, clock);
}

bool finds_star(const Arrays& rows, const Arrays& columns, Input<int> concepts, int size, nb::callable tick) {
    Clock clock = clock_with(tick);
    return has_star(lines(rows), lines(columns), range(concepts), size, clock);
}

int finds_taught(const Arrays& rows, int points, const Numbers& targets, const Numbers& rivals, int count, nb::callable tick) {
    Clock clock = clock_with(tick);
    return first_taught(lines(rows), points, targets, rivals, count, clock);
}

int counts_regular(const Arrays& columns, const std::vector<Numbers>& parts, const Numbers& budgets, nb::list dense,
                   nb::callable tick) {
    Clock clock = clock_with(tick);
    return regular_parts(lines(columns), parts, budgets, [&](int part) { return numbers_in(dense[part]); }, clock);
}

}  // namespace

NB_MODULE(_native_checker, module) {
    nb::set_leak_warnings(false);  // the command line exits without collecting garbage
    nb::exception<Rejected>(module, "RejectedError");
    module.def("transposed", &transposed);
    module.def("distinct", &distinct_rows);
    module.def("write_text", &write_rows);
    module.def("tree_depth", &depth_of, nb::arg("rows"), nb::arg("points"), nb::arg("tree").none());
    module.def("longest_chain", &chain_of);
    module.def("shatters", &has_shattered);
    module.def("pack", &pack_nodes, nb::arg("nodes").none(), nb::arg("with_maps"));
    module.def("check_strategy", &check_packed);
    module.def("pack_ends", &pack_ends_nodes, nb::arg("nodes").none());
    module.def("check_ends", &check_packed_ends);
    module.def("has_sequence", &finds_sequence);
    module.def("has_biclique", &finds_biclique);
    module.def("has_star", &finds_star);
    module.def("first_taught", &finds_taught);
    module.def("regular_parts", &counts_regular);
}
