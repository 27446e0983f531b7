#pragma once

#include "physics/dynamics/model/model.h"

#include <unordered_set>
#include <vector>

namespace polhode {

/// Which bodies an edit can matter to. Names, looks, notes and the view matter to none.
class SceneChanges {
public:
    SceneChanges(const Scene& before, const Scene& after);

    /// Whether a state fits both scenes alike, bit for bit.
    bool none() const { return !world_ && !reordered_ && things_.empty(); }

    /// A flag for each body of `model`, which may be that of either scene.
    std::vector<bool> affected(const Model& model) const;

private:
    /// Notes a thing that differs, and what it acts on.
    void add(const Scene& scene, Id id);
    template <class Thing>
    void compare(const Scene& before, const Scene& after);

    bool world_;
    bool reordered_ = false;
    std::unordered_set<Id> things_;
};

} // namespace polhode
