#pragma once

#include "physics/scene/scene.h"

#include <cstddef>
#include <map>

namespace polhode::ui {

/// The difference between two scenes. It holds only the things that changed, and works both ways.
class ScenePatch {
public:
    ScenePatch(const Scene& before, const Scene& after);

    Scene apply(const Scene& before) const { return exchange(before, before_, after_); }
    Scene revert(const Scene& after) const { return exchange(after, after_, before_); }

    /// How many things it stores, both sides counted.
    std::size_t size() const { return before_.places.size() + after_.places.size(); }

private:
    /// What one scene has and the other has not.
    struct Side {
        Scene part;
        std::map<Id, std::size_t> places; ///< of each thing in its list
    };

    Scene exchange(const Scene& scene, const Side& out, const Side& in) const;

    Side before_;
    Side after_;
    bool settingsDiffer_ = false; ///< anything outside the lists, such as the world
};

} // namespace polhode::ui
