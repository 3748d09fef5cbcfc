// The Python face of the kernel; see verifier/_kernel.pyi.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "halfgraph.hpp"
#include "hints.hpp"
#include "hunt.hpp"
#include "ldim.hpp"
#include "vc.hpp"

namespace nb = nanobind;
using namespace kernel;

namespace {

template <class T>
using Array = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Budget = std::optional<std::int64_t>;
using SharedMatrix = std::shared_ptr<const Matrix>;

// A witness after yes, a refutation node after no, and neither when the budget ran out.
using Outcome = std::pair<std::optional<Ids>, std::optional<int>>;

// Runs `search` without the GIL. Ctrl-C, or an exception from `tick`, ends it.
template <class Search>
auto metered(Effort& effort, Budget budget, const nb::callable& tick, Search search) {
    effort.start(budget.value_or(Effort::unlimited), [&tick] {
        nb::gil_scoped_acquire held;
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
        tick();
    });
    auto result = [&] {
        nb::gil_scoped_release released;
        return search();
    }();
    effort.finish();
    return result;
}

nb::list export_nodes(const Refutation& refutation, int root) {
    nb::list nodes;
    for (const Refutation::Node& node : refutation.below(root)) {
        nb::list cases;
        for (const Refutation::Case& entry : node.cases) cases.append(nb::make_tuple(entry.choice, entry.child));
        nodes.append(nb::make_tuple(node.claim, cases));
    }
    return nodes;
}

void bind_matrix(nb::module_& module) {
    nb::class_<Matrix>(module, "Matrix")
        .def("__init__", [](Matrix* self, Array<std::int64_t> starts, Array<int> items, int points) {
            new (self) Matrix({{starts.data(), starts.data() + starts.size()},
                               {items.data(), items.data() + items.size()}}, points);
        });
}

void bind_ldim(nb::module_& module) {
    nb::class_<LdimSearch>(module, "LdimSearch")
        .def(nb::init<SharedMatrix, std::size_t, std::size_t, int>())
        .def("reaches", [](LdimSearch& search, Array<int> rows, int depth, nb::callable tick) {
            Ids space(rows.data(), rows.data() + rows.size());
            return metered(search.effort, {}, tick, [&] { return search.decide(space, depth).answer == Answer::yes; });
        })
        .def("tree", [](LdimSearch& search, Array<int> rows, int depth, nb::callable tick) {
            Ids space(rows.data(), rows.data() + rows.size());
            return metered(search.effort, {}, tick, [&] {
                Ids preorder;
                if (search.decide(space, depth).answer == Answer::yes) search.write_tree(space, depth, preorder);
                return preorder;
            });
        })
        .def("decide", [](LdimSearch& search, int depth, Budget budget, nb::callable tick) {
            return metered(search.effort, budget, tick, [&]() -> Outcome {
                LdimSearch::Verdict verdict = search.decide(search.concepts(), depth);
                if (verdict.answer == Answer::unknown) return {};
                if (verdict.answer == Answer::no) return {std::nullopt, verdict.ref};
                Ids preorder;
                search.effort.lift_limit();
                search.write_tree(search.concepts(), depth, preorder);
                return {preorder, std::nullopt};
            });
        }, nb::arg("size"), nb::arg("budget").none(), nb::arg("tick"))
        .def("refutation", [](LdimSearch& search, int root) { return export_nodes(search.refutation, root); });
}

void bind_halfgraph(nb::module_& module) {
    nb::enum_<Method>(module, "Method").value("ENDS", Method::ends).value("PREFIXES", Method::prefixes);
    nb::class_<HalfgraphHunt>(module, "HalfgraphHunt")
        .def(nb::init<SharedMatrix, bool, bool, Word>())
        .def("improve", [](HalfgraphHunt& hunt, int enough, std::int64_t budget, nb::callable tick) {
            return metered(hunt.effort, budget, tick, [&] { return hunt.improve(enough); });
        });
    nb::class_<HalfgraphSearch>(module, "HalfgraphSearch")
        .def(nb::init<SharedMatrix, Method, std::size_t, std::size_t>())
        .def("decide", [](HalfgraphSearch& search, int first, int length, Budget budget, nb::callable tick) {
            return metered(search.effort, budget, tick, [&]() -> Outcome {
                HalfgraphSearch::Verdict verdict = search.decide({first, length});
                if (verdict.answer == Answer::unknown) return {};
                if (verdict.answer == Answer::no) return {std::nullopt, verdict.node};
                return {verdict.sequence, std::nullopt};
            });
        }, nb::arg("first"), nb::arg("length"), nb::arg("budget").none(), nb::arg("tick"))
        .def("refutation", [](HalfgraphSearch& search, int root) { return export_nodes(search.refutation, root); })
        .def_ro_static("COUNTED", &HalfgraphSearch::counted);
}

void bind_vc(nb::module_& module) {
    nb::class_<VcSearch>(module, "VcSearch")
        .def(nb::init<SharedMatrix, int>())
        .def("decide", [](VcSearch& search, int size, Budget budget, nb::callable tick) {
            return metered(search.effort, budget, tick, [&]() -> Outcome {
                Ids shattered;
                Answer answer = search.decide(size, shattered);
                if (answer == Answer::unknown) return {};
                if (answer == Answer::no) return {std::nullopt, Refutation::none};
                return {shattered, std::nullopt};
            });
        }, nb::arg("size"), nb::arg("budget").none(), nb::arg("tick"));
}

}  // namespace

NB_MODULE(_kernel, module) {
    nb::set_leak_warnings(false);  // the command line exits without collecting garbage
    bind_matrix(module);
    bind_ldim(module);
    bind_halfgraph(module);
    bind_vc(module);
    module.def("find_hints", &find_hints);
}
