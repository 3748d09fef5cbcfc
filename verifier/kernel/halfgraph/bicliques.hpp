// Cut a half-graph sequence anywhere: the concepts after the cut hold all the points before it. So a matrix with no such
// block of ones has no such sequence. The lines of a block have no order, which makes it far quicker to rule out.
#pragma once

#include <map>

#include "halfgraph/rectangle.hpp"

namespace kernel {

class Bicliques {
public:
    explicit Bicliques(std::shared_ptr<Matrix> matrix) : matrix_(std::move(matrix)) {}
    void prepare();

    // Whether so many distinct concepts hold so many distinct points. Both numbers are positive.
    Answer decide(Sides<int> wanted);

    Effort effort;

private:
    // How far the search for one size has come.
    struct Progress {
        Sides<Ids> ones;  // of each line among those left; negative once it has left
        Ids order;        // the lines to start from, last first
        Ids path;
    };

    const Lists& lists(int side) const { return side ? matrix_->columns : matrix_->rows; }
    Progress start();
    void remove(Progress& progress, int side, int line);
    Block around(const Progress& progress, int line);
    Answer extend(const Block& block, Sides<Bits> members, int more, Ids& path, std::size_t depth);

    std::shared_ptr<Matrix> matrix_;
    Sides<Ids> distinct_;
    int side_ = 0;  // whose lines are chosen
    Sides<int> wanted_{};
    std::map<Sides<int>, Progress> paused_;
    Ids tally_;  // for each line of `side_`; zero between uses
};

}  // namespace kernel
