// Finds the symmetries of a set of rows, and recognises sets that are alike, from the entries alone.
//
// Points that are constant on the set are left out, and points that are equal on it count once. With `flips`, a point and its
// opposite are equal too, and a symmetry may flip columns. The finder goes by hashes and may miss a symmetry, which costs
// only time. Evidence states each map that was used, for the checker to verify.
#pragma once

#include <array>
#include <optional>

#include "symmetry/pairs.hpp"

namespace kernel {

// A row's label at `point` is its image's at `partner`, or the opposite one.
struct Pair {
    int point, partner;
    bool flip;
};
using Map = std::vector<Pair>;

// Names for the points that split a set. Two sets with the same key are the same under these names.
struct Labelling {
    struct Named {
        Word name;
        int point;
        bool flip;
        bool operator<(const Named& other) const { return std::pair(name, point) < std::pair(other.name, other.point); }
    };
    Key key;
    std::vector<Named> points;  // sorted

    // For a labelling with the same key. Every point of either is in a pair.
    Map onto(const Labelling& other) const;
};

// For each of `points`, whether it is the first of them in its orbit under the symmetries.
std::vector<bool> firsts_of_orbits(const std::vector<Map>& symmetries, const Ids& points, Effort& effort);

class Finder {
public:
    // The finder gives up on a labelling once `effort` has spent `budget` more. `per_point` is scratch, all zero between uses.
    Finder(const PackedRows& packed, const Ids& rows, bool flips, Ids& per_point, Effort& effort, std::int64_t budget);

    // The seed breaks ties. Ties are nearly always between symmetric points, and then the key does not depend on it.
    std::optional<Labelling> label(Word seed);

    // A few symmetries that join the orbits of `points`, each of which must split the rows.
    std::vector<Map> symmetries(const Ids& points);

    // About what a round over the rows costs, for rows with at least so many points and ones.
    static std::int64_t round_cost(const PackedRows& packed, int rows, int points, std::int64_t ones);

private:
    using Colours = std::vector<std::array<Word, 2>>;  // for each kind of point, and each of its labels
    struct Cells {
        std::size_t count;
        std::optional<Word> largest;  // the colour of the largest cell, if that is no singleton
        std::size_t largest_size;
    };

    Hashes hash_rows(const Colours& colours) const;
    Colours recoloured_by_rows(Colours colours) const;
    Colours recoloured_by_pairs(Colours colours) const;
    Cells cells_of(const Colours& colours);
    Cells refine(Colours& colours, Cells cells, std::size_t expected = 0);
    void single_out(Colours& colours, Word cell, bool all, Word& seed);
    int kind_of(int point) const;

    bool flips_;
    Effort& effort_;
    std::int64_t limit_;
    Reduced reduced_;
    std::optional<PairCounts> pairs_;
    bool needs_rows_ = false;  // once they have split a cell that the pairs could not
    Colours colours_;          // refined as far as they go without breaking a tie
    Cells cells_;
    std::vector<std::size_t> trail_;  // the number of cells after each tie that the first labelling broke
};

}  // namespace kernel
