#include "ui/view/gl/damage.h"

#include "ui/view/gl/screen_regions.h"
#include "ui/view/gl/texture_cache.h"

#include <algorithm>
#include <set>

namespace polhode::ui {
namespace {

/// Each part costs a pass over all the solids, so beyond these the whole is drawn at once.
constexpr std::size_t mostParts = 6;
constexpr std::size_t mostChangedSolids = 100;
constexpr std::size_t mostSolidsForParts = 1000;

/// A picture file may be saved anew while it is shown.
std::vector<qint64> textureVersionsOf(const DrawList& list) {
    std::vector<qint64> versions;
    versions.reserve(list.grounds.size());
    for (const Ground& ground : list.grounds) {
        versions.push_back(ground.texture.empty() ? 0 : TextureCache::versionOf({ground.texture}));
    }
    std::set<const Picture*> seen;
    for (const Solid& solid : list.solids) {
        if (solid.texture && seen.insert(solid.texture.get()).second) {
            versions.push_back(TextureCache::versionOf(*solid.texture));
        }
    }
    return versions;
}

/// Merges it with the parts that it overlaps.
void addPart(std::vector<QRectF>& parts, QRectF part) {
    const auto overlaps = [&](const QRectF& other) { return other.intersects(part); };
    for (auto met = std::ranges::find_if(parts, overlaps); met != parts.end();
         met = std::ranges::find_if(parts, overlaps)) {
        part |= *met;
        parts.erase(met);
    }
    if (!part.isEmpty()) {
        parts.push_back(part);
    }
}

} // namespace

std::optional<std::vector<QRectF>> Damage::movedParts(const DrawList& list, const Camera& camera,
                                                      double shadowTexel) const {
    if (list.solids.size() != solids_.size()) {
        return std::nullopt;
    }
    std::vector<const Solid*> changed;
    for (std::size_t i = 0; i < solids_.size(); ++i) {
        if (list.solids[i].live || list.solids[i] != solids_[i]) {
            changed.insert(changed.end(), {&solids_[i], &list.solids[i]});
        }
    }
    if (changed.size() > 2 * mostChangedSolids) {
        return std::nullopt;
    }
    const ShadowReach shadows{shadowTexel, lowestOf(list.solids)};
    std::vector<QRectF> parts;
    for (const Solid* solid : changed) {
        addPart(parts, regionOf(*solid, list, camera, shadows));
    }
    return parts.size() <= mostParts ? std::optional(parts) : std::nullopt;
}

std::vector<QRectF> Damage::update(const DrawList& list, const Camera& camera,
                                   const Conditions& conditions) {
    const QRectF whole({}, camera.viewport());
    if (list.solids.size() > mostSolidsForParts) {
        *this = {};
        return {whole};
    }
    Backdrop backdrop{conditions,      camera.settings(),      camera.viewport(),
                      list.background, list.selectionColor,    list.gridSpacing,
                      list.grounds,    textureVersionsOf(list)};
    std::vector parts{whole};
    if (backdrop == backdrop_) {
        parts = movedParts(list, camera, conditions.shadowTexel).value_or(parts);
    }
    backdrop_ = std::move(backdrop);
    solids_ = list.solids;
    return parts;
}

} // namespace polhode::ui
