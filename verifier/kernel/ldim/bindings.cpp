#include "common/bindings.hpp"
#include "ldim/search.hpp"

namespace kernel {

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

}  // namespace kernel
