#pragma once

#include "physics/core/id.h"

#include <optional>
#include <vector>

namespace polhode {

enum class Finish { Spin, Over, Draw };

struct Elimination {
    Id top = Id::World;
    Finish finish = Finish::Spin;
    double time = 0;
    bool operator==(const Elimination&) const = default;
};

/// How a round ended.
struct Verdict {
    std::optional<Id> winner; ///< absent in a draw
    Finish finish = Finish::Draw;
    double time = 0;
    int hits = 0; ///< up to the finish
    bool operator==(const Verdict&) const = default;
};

/// How a round stands. It stays empty in a scene with no match. The run goes on after the verdict.
struct Standing {
    std::vector<Elimination> out; ///< in order of time
    std::optional<Verdict> verdict;
    bool operator==(const Standing&) const = default;
};

} // namespace polhode
