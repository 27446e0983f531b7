#include "physics/dynamics/model/body_models.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/scene/rigid_thing.h"

#include <algorithm>

namespace polhode {
namespace {

/// Finds the model that an earlier copy of a body was given. It knows only the kinds that were met
/// most lately, so a scene in which no two bodies are alike still takes linear time.
class RecentKinds {
public:
    /// If it knows no copy, the body is taken to be of the kind `fresh`.
    std::uint32_t kindOf(const Body& body, std::uint32_t fresh) {
        auto found = std::ranges::find_if(
            latestFirst_, [&](const Known& known) { return areCopies(*known.body, body); });
        if (found == latestFirst_.end()) {
            latestFirst_.resize(std::min(latestFirst_.size() + 1, mostKnown));
            found = latestFirst_.end() - 1;
            *found = {&body, fresh};
        }
        std::rotate(latestFirst_.begin(), found, found + 1);
        return latestFirst_.front().kind;
    }
    static std::uint32_t kindOf(const Top& /*top*/, std::uint32_t fresh) { return fresh; }

private:
    static constexpr std::size_t mostKnown = 32;

    struct Known {
        const Body* body;
        std::uint32_t kind;
    };

    std::vector<Known> latestFirst_;
};

} // namespace

BodyModels::BodyModels(const Scene& scene, const World& world) {
    const bool hasMedium = world.airDensity > 0 || !scene.fluids.empty();
    RecentKinds recent;
    std::size_t pieceCount = 0;
    forEachRigid(scene, [&](const auto& thing) {
        const std::uint32_t kind = recent.kindOf(thing, static_cast<std::uint32_t>(kinds_.size()));
        // A copy that has no room for its pieces is compiled too, for the error.
        if (kind == kinds_.size() || pieceCount + kinds_[kind].pieces.size() > mostPiecesInScene) {
            try {
                kinds_.push_back(compileRigid(thing, world, hasMedium, pieceCount));
            } catch (const InputError& error) {
                throw error.within(thing.name);
            }
        }
        entries_.push_back({thing.id, kind});
        pieceCount += kinds_[kind].pieces.size();
    });
}

int BodyModels::indexOf(Id id) const {
    const Entry* entry = findById(entries_, id);
    return entry != nullptr ? static_cast<int>(entry - entries_.data()) : -1;
}

} // namespace polhode
