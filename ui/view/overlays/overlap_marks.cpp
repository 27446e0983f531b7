#include "ui/view/overlays/overlap_marks.h"

#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/things.h"
#include "ui/view/overlays/legends.h"

#include <QCoreApplication>

#include <algorithm>

namespace polhode::ui {

std::unordered_set<Id> overlappingBodies(const Scene& scene,
                                         std::span<const Simulation::Intrusion> overlaps) {
    std::unordered_set<Id> ids;
    for (const Simulation::Intrusion& overlap : overlaps) {
        for (const Id id : {overlap.a, overlap.b}) {
            if (hasMotion(scene, id)) {
                ids.insert(id);
            }
        }
    }
    return ids;
}

std::vector<Label> overlapLabels(const Frame& frame,
                                 std::span<const Simulation::Intrusion> overlaps) {
    constexpr std::size_t mostLabels = 3;
    std::vector<Simulation::Intrusion> deepest(std::min(overlaps.size(), mostLabels));
    std::ranges::partial_sort_copy(overlaps, deepest, std::greater(), &Simulation::Intrusion::depth,
                                   &Simulation::Intrusion::depth);
    std::vector<Label> labels;
    for (auto [inner, outer, depth] : deepest) {
        if (!hasMotion(*frame.scene, inner)) {
            std::swap(inner, outer);
        }
        if (const auto center = centerOfMassIn(frame, inner)) {
            const QString text =
                QCoreApplication::translate("Overlays", "%1 inside %2")
                    .arg(lengthText(depth), QString::fromStdString(nameOf(*frame.scene, outer)));
            labels.push_back({*center, text, overlapColor});
        }
    }
    return labels;
}

} // namespace polhode::ui
