#include "json.hpp"

#include <algorithm>
#include <limits>

namespace nb = nanobind;

namespace checker {

namespace {

// JSON's true is an instance of int, so the type must match exactly.
int number(nb::handle value) {
    int overflow = 0;
    long result = PyLong_CheckExact(value.ptr()) ? PyLong_AsLongAndOverflow(value.ptr(), &overflow) : -1;
    return result >= 0 && result <= std::numeric_limits<int>::max() ? result : -1;
}

nb::list list(nb::handle value, const char* what) {
    require(PyList_CheckExact(value.ptr()), what, " must be a list");
    return nb::borrow<nb::list>(value);
}

nb::list list(nb::handle value, const char* what, int length) {
    require(list(value, what).size() == static_cast<std::size_t>(length), what, " must be a list of ", length, " items");
    return nb::borrow<nb::list>(value);
}

class TreeCheck {
public:
    TreeCheck(Lines rows, int points, Clock& clock) : rows_(rows), points_(points), clock_(clock) {}

    int depth(nb::handle tree) {
        require(PyDict_CheckExact(tree.ptr()), "a tree node must be an object");
        nb::dict node = nb::borrow<nb::dict>(tree);
        if (node.size() == 1 && node.contains(concept_)) {
            require_path(below(number(node[concept_]), rows_.count, "a leaf's concept"));
            return 0;
        }
        require(node.size() == 3 && node.contains(point_) && node.contains(zero_) && node.contains(one_),
                "a tree node must be an object with the keys ['point', '0', '1'] or ['concept']");
        int point = below(number(node[point_]), points_, "a tree node's point");
        require(std::int64_t{2} << path_.size() <= rows_.count, "the tree is too deep for so few rows");
        path_.push_back({point, false});
        int left = depth(node[zero_]);
        path_.back().label = true;
        require(left == depth(node[one_]), "the tree is not complete");
        path_.pop_back();
        return left + 1;
    }

private:
    struct Step {
        int point;
        bool label;
    };

    void require_path(int row) {
        for (Step step : path_)
            require(std::binary_search(rows_[row].begin(), rows_[row].end(), step.point) == step.label, "concept ", row,
                    " does not follow its path at point ", step.point);
        clock_.pass(path_.size());
    }

    Lines rows_;
    int points_;
    Clock& clock_;
    std::vector<Step> path_;
    nb::str concept_{"concept"}, point_{"point"}, zero_{"0"}, one_{"1"};
};

}  // namespace

int tree_depth(Lines rows, int points, nb::handle tree, Clock& clock) { return TreeCheck(rows, points, clock).depth(tree); }

Numbers numbers_in(nb::handle value) {
    if (!PyList_CheckExact(value.ptr())) return {-1};
    Numbers found;
    for (nb::handle item : nb::borrow<nb::list>(value)) found.push_back(number(item));
    return found;
}

Numbers pack(nb::handle nodes, bool with_maps, Clock& clock) {
    Numbers packed;
    auto pack_triples = [&](const nb::list& triples, const char* what) {
        packed.push_back(triples.size());
        for (nb::handle triple : triples)
            for (nb::handle value : list(triple, what, 3)) packed.push_back(number(value));
        clock.pass(triples.size());
    };
    for (nb::handle listed : list(nodes, "the nodes")) {
        nb::list node = list(listed, "a strategy node", with_maps ? 3 : 2);
        packed.push_back(number(node[0]));
        pack_triples(list(node[1], "a node's cases"), "a case");
        nb::list maps = with_maps ? list(node[2], "a node's maps") : nb::list();
        packed.push_back(maps.size());
        for (nb::handle entry : maps) {
            nb::list map = list(entry, "a map", 3);
            packed.push_back(number(map[0]));
            packed.push_back(number(map[1]));
            pack_triples(list(map[2], "a map's pairs"), "a pair");
        }
    }
    return packed;
}

Numbers pack_ends(nb::handle nodes, Clock& clock) {
    Numbers packed;
    for (nb::handle listed : list(nodes, "the nodes")) {
        nb::list node = list(listed, "a node", 5);
        for (int i : {0, 1, 2}) packed.push_back(number(node[i]));
        for (int i : {3, 4}) {
            nb::list lists = list(node[i], "a node's cases or symmetries");
            packed.push_back(lists.size());
            for (nb::handle entry : lists) {
                nb::list numbers = list(entry, "a case or a symmetry");
                packed.push_back(numbers.size());
                for (nb::handle value : numbers) packed.push_back(number(value));
                clock.pass(numbers.size());
            }
        }
    }
    return packed;
}

}  // namespace checker
