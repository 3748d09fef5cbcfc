// Questions about a space: a list of distinct concepts.
#pragma once

#include <optional>
#include <utility>

#include "nodes.hpp"
#include "table.hpp"
#include "tally.hpp"

namespace checker {

// A set of small numbers that is emptied in one step.
class Marks {
public:
    explicit Marks(int size) : rounds_(size) {}
    void clear() { ++round_; }
    bool has(int item) const { return rounds_[item] == round_; }
    // Returns whether the item is new.
    bool add(int item) { return std::exchange(rounds_[item], round_) != round_; }

private:
    std::vector<std::int64_t> rounds_;
    std::int64_t round_ = 1;
};

class Spaces {
public:
    Spaces(Lines rows, Lines columns, Range<int> concepts, Clock& clock);

    // The points with `need` or more concepts of the space on each side.
    Numbers balanced_points(const Numbers& space, std::uint64_t need);

    // Appends the side that each case names to the list of its child, perhaps with repeats.
    void send_sides(const Numbers& space, std::vector<Case> cases, std::vector<Numbers>& lists);

    // The image of each concept. Rejects unless each is a concept that agrees with every pair.
    Numbers images(const Numbers& space, const Map& map);

private:
    Numbers proposed_images(const Numbers& space, const Map& map);
    void index_concepts();

    Lines rows_, columns_;
    Range<int> concepts_;
    Clock& clock_;
    RankedRows ranked_;
    Tally tally_, image_tally_;
    Marks in_space_, is_partner_;
    std::optional<RowIndex> index_;      // by the sum of the hashes of a concept's points
    std::vector<std::uint64_t> hashes_;  // random, for each point
    std::vector<std::uint64_t> change_;  // to the hash of an image, for each point; zero between uses
};

}  // namespace checker
