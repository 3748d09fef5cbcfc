#include "partitions.hpp"

#include <algorithm>
#include <utility>

namespace checker {

int regular_parts(Lines columns, const std::vector<Numbers>& parts, const Numbers& budgets,
                  const std::function<Numbers(int)>& dense_to, Clock& clock) {
    int count = parts.size();
    Numbers part_of(columns.count), held(columns.count), ones(count), listed_for(count, -1);
    for (int a = 0; a < count; ++a)
        for (int vertex : parts[a]) part_of[vertex] = a;
    for (int b = 0; b < count; ++b) {
        int size = parts[b].size();
        if (size == 0) return b;
        Numbers neighbours, concerned = dense_to(b);
        for (int a : concerned)
            if (a < 0 || a >= count || std::exchange(listed_for[a], b) == b) return b;
        for (int member : parts[b]) {
            for (int vertex : columns[member])
                if (held[vertex]++ == 0) neighbours.push_back(vertex);
            clock.pass(columns[member].size());
        }
        for (int vertex : neighbours) {
            int inside = std::exchange(held[vertex], 0), a = part_of[vertex];
            if (std::min(inside, size - inside) > budgets[b]) return b;
            if (inside > size - inside && ones[a]++ == 0 && listed_for[a] != b) concerned.push_back(a);
        }
        for (int a : concerned) {
            int joined = std::exchange(ones[a], 0);
            if ((listed_for[a] == b ? static_cast<int>(parts[a].size()) - joined : joined) > budgets[a]) return b;
        }
        clock.pass(concerned.size());
    }
    return count;
}

}  // namespace checker
