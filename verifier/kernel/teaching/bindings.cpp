#include "common/bindings.hpp"
#include "teaching/search.hpp"

namespace kernel {

// Whether there are such samples, if that was settled, and the lists that show it.
using Lesson = std::pair<std::optional<bool>, std::vector<Ids>>;

static Lesson decide(TeachingSearch& search, int size, Budget budget, nb::callable tick) {
    return metered(search, budget, tick, [&]() -> Lesson {
        std::vector<Ids> lists;
        Answer answer = search.decide(size, lists);
        return answer == Answer::unknown ? Lesson{} : Lesson{answer == Answer::yes, std::move(lists)};
    });
}

void bind_teaching(nb::module_& module) {
    nb::class_<TeachingSearch>(module, "TeachingSearch")
        .def(nb::init<SharedMatrix, bool>())
        .def("decide", &decide, nb::arg("size"), nb::arg("budget").none(), nb::arg("tick"));
}

}  // namespace kernel
